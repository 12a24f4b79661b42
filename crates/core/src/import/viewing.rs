//! Has the child process prepare a stored document for the page.

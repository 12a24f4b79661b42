// The files in what is dropped on a browser's page, where a folder stands for all that it holds.

async function entriesOf(folder: FileSystemDirectoryEntry): Promise<FileSystemEntry[]> {
  const reader = folder.createReader();
  const entries: FileSystemEntry[] = [];
  // A browser hands them out a hundred at a time.
  for (;;) {
    const more = await new Promise<FileSystemEntry[]>((...ends) => reader.readEntries(...ends));
    if (more.length === 0) return entries.sort((a, b) => (a.name < b.name ? -1 : 1));
    entries.push(...more);
  }
}

async function filesIn(entry: FileSystemEntry): Promise<File[]> {
  if (entry.isFile) {
    const file = await new Promise<File>((...ends) => (entry as FileSystemFileEntry).file(...ends));
    return [new File([file], entry.fullPath.slice(1), { lastModified: file.lastModified })];
  }
  // Hidden files and Office's lock files are not what a person sees in the folder.
  const entries = await entriesOf(entry as FileSystemDirectoryEntry);
  const visible = entries.filter(({ name }) => !/^(\.|~\$)/.test(name));
  return (await Promise.all(visible.map(filesIn))).flat();
}

/** It must be called during the drop event, after which the browser takes the items away. */
export async function droppedFiles({ items }: DataTransfer): Promise<File[]> {
  const found = [...items].map(async (item) => {
    const [entry, file] = [item.webkitGetAsEntry(), item.getAsFile()];
    if (entry?.isDirectory) return filesIn(entry);
    return file ? [file] : [];
  });
  return (await Promise.all(found)).flat();
}

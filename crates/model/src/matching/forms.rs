//! The texts under which a reference is looked up among many records.

use super::references::Reference;

pub fn forms(reference: &Reference<'_>) -> Vec<Vec<u8>> {
    let mut forms = vec![reference.plain.clone(), reference.core(), reference.unpadded()];
    forms.sort_unstable();
    forms.dedup();
    forms
}

/// Every text that a swap, a dropped character or a cut would leave.
pub fn each_mistyping(form: &[u8], visit: &mut impl FnMut(&[u8])) {
    let mut text = form.to_vec();
    for place in 0..form.len() {
        if place > 0 && form[place - 1] != form[place] {
            text.swap(place - 1, place);
            visit(&text);
            text.swap(place - 1, place);
        }
        let dropped = text.remove(place);
        visit(&text);
        text.insert(place, dropped);
        if place >= 3 && place + 1 < form.len() {
            visit(&form[..place]);
            visit(&form[form.len() - place..]);
        }
    }
}

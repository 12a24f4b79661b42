//! Prints text onto PDF pages.

use lopdf::content::{Content, Operation};
use lopdf::{Document, Object, Stream, dictionary};

const COLUMNS: [i32; 4] = [50, 230, 350, 470];

/// Each line is a row, and `|` parts its columns. `# ` begins large type, and `@780 ` says how far
/// down the page the row stands.
pub fn text(rows: &str) -> Vec<Operation> {
    let (mut operations, mut y) = (Vec::new(), 40);
    for mut row in rows.lines().map(str::trim) {
        y += 14;
        if let Some((place, rest)) = row.strip_prefix('@').and_then(|row| row.split_once(' ')) {
            (y, row) = (place.parse().unwrap(), rest);
        }
        for (x, cell) in COLUMNS.into_iter().zip(row.split('|').map(str::trim)) {
            let (size, cell) = cell.strip_prefix("# ").map_or((9, cell), |cell| (15, cell));
            let bytes = encoding_rs::WINDOWS_1252.encode(cell).0.into_owned();
            operations.extend([
                Operation::new("BT", vec![]),
                Operation::new("Tf", vec!["F".into(), size.into()]),
                Operation::new("Td", vec![x.into(), (842 - y).into()]),
                Operation::new("Tj", vec![Object::string_literal(bytes)]),
                Operation::new("ET", vec![]),
            ]);
        }
    }
    operations
}

pub fn raw(operators: &str) -> Vec<Operation> {
    Content::decode(operators.as_bytes()).unwrap().operations
}

/// A picture that covers the page.
pub fn picture() -> Vec<Operation> {
    raw("q 595 0 0 842 0 0 cm /Picture Do Q")
}

/// A QR code from its rows of `#` and `.`.
pub fn code(modules: &str) -> Vec<Operation> {
    let squares = modules.lines().enumerate().flat_map(|(y, row)| {
        row.match_indices('#').map(move |(x, _)| format!("{} {} 2 2 re ", 400 + 2 * x, 300 - 2 * y))
    });
    raw(&(squares.collect::<String>() + "f\n"))
}

pub fn pdf(pages: Vec<Vec<Operation>>) -> Vec<u8> {
    let mut document = Document::with_version("1.7");
    let tree = document.new_object_id();
    let font = dictionary! {"Type" => "Font", "Subtype" => "Type1", "BaseFont" => "Helvetica", "Encoding" => "WinAnsiEncoding"};
    let grey = dictionary! {"Subtype" => "Image", "Width" => 2, "Height" => 2, "ColorSpace" => "DeviceGray", "BitsPerComponent" => 8};
    let grey = document.add_object(Stream::new(grey, vec![240; 4]));
    let resources = dictionary! {"Font" => dictionary! {"F" => font}, "XObject" => dictionary! {"Picture" => grey}};
    let page = |operations| {
        let content = Stream::new(dictionary! {}, Content { operations }.encode().unwrap());
        let content = document.add_object(content);
        let page = dictionary! {"Type" => "Page", "Parent" => tree, "Contents" => content, "Resources" => resources.clone()};
        Object::from(document.add_object(page))
    };
    let kids: Vec<_> = pages.into_iter().map(page).collect();
    let area = [0, 0, 595, 842].map(Object::from).to_vec();
    let pages = dictionary! {"Type" => "Pages", "Count" => kids.len() as i64, "Kids" => kids, "MediaBox" => area};
    document.objects.insert(tree, pages.into());
    let catalogue = document.add_object(dictionary! {"Type" => "Catalog", "Pages" => tree});
    document.trailer.set("Root", catalogue);
    let mut bytes = Vec::new();
    document.save_to(&mut bytes).unwrap();
    bytes
}

pub fn printed(rows: &str) -> Vec<u8> {
    pdf(vec![text(rows)])
}

pub const HEAD: &str = "Rechnungsnummer: RE-2026-17\nRechnungsdatum: 02.11.2026";
pub const SUMS: &str =
    "||Nettobetrag|1.000,00 €\n||zzgl. 19 % MwSt.|190,00 €\n||Gesamtbetrag|1.190,00 €";

/// A German business letter from Elbe Papier KG to Hansa Bau GmbH.
pub fn letter(title: &str, head: &str, sums: &str) -> String {
    format!(
        "@130 Elbe Papier KG · Kai 1 · 20457 Hamburg
        Hansa Bau GmbH
        Deichweg 7
        28195 Bremen
        @250 # {title}

        {head}
        @380 Beschreibung|Menge|Einzelpreis|Gesamt
        Kopierpapier A4|100|10,00 €|1.000,00 €
        @440 {sums}
        @770 Elbe Papier KG|Hamburger Bank AG|USt-IdNr. DE 136 695 976
        Kai 1|IBAN DE89 3704 0044 0532 0130 00
        20457 Hamburg"
    )
}

pub fn invoice() -> String {
    letter("Rechnung", HEAD, SUMS)
}

//! CSV tables and the `index.xml` that describes them, after the Beschreibungsstandard 1.6.

use std::fmt::Write as _;
use std::io::Write as _;
use std::path::Path;

use quick_xml::escape::escape;

use model::language::Language;
use model::{Code, Error, Result, limits, phrase};

use super::cells::{self, Cell};
use super::files::part;

const USUAL_DTD: &str = "gdpdu-01-03-2019.dtd";

/// The standard's DTD, which is its publisher's to hand out.
pub struct Dtd {
    pub name: String,
    pub bytes: Vec<u8>,
}

/// The name under which the DTD is expected beside the index.
pub fn dtd_name(given: Option<&str>) -> &str {
    let is_plain = |name: &&str| {
        name.strip_prefix("gdpdu-")
            .and_then(|it| it.strip_suffix(".dtd"))
            .is_some_and(|date| date.bytes().all(|it| it.is_ascii_digit() || it == b'-'))
    };
    given.filter(is_plain).unwrap_or(USUAL_DTD)
}

impl Dtd {
    pub fn read(path: &Path) -> Result<Self> {
        let in_path = |error| Error::from(error).in_path(path);
        let is_small = path.metadata().map_err(in_path)?.len() <= limits::REQUEST_BYTES as u64;
        let bytes = if is_small { std::fs::read(path).map_err(in_path)? } else { Vec::new() };
        if !String::from_utf8_lossy(&bytes).contains("<!ELEMENT DataSet") {
            let message = phrase!(
                "Das ist nicht die DTD des Beschreibungsstandards ({USUAL_DTD}).",
                "This is not the DTD of the Beschreibungsstandard ({USUAL_DTD})."
            );
            return Err(Error::new(Code::UnreadableFile, message).in_path(path));
        }
        Ok(Self { name: dtd_name(path.file_name().and_then(|it| it.to_str())).to_owned(), bytes })
    }
}

#[derive(Clone, Copy, PartialEq)]
pub enum Kind {
    Text,
    Whole,
    Amount,
    Date,
    /// The standard has no such type, so it becomes a date and a time of day.
    Time,
    /// A table and its primary key.
    Refers(&'static str, &'static str),
    /// A table whose primary key is a number and has this column's name.
    RefersToNumber(&'static str),
}

/// Name, description, kind and value. A table's first column is its primary key.
pub type Column<Row> = (&'static str, &'static str, Kind, fn(&Row) -> Cell);
pub type Rows<'a, Row> = &'a mut dyn FnMut(&Row) -> Result<()>;

pub struct DataSet<'a> {
    folder: &'a Path,
    tables: String,
    pub rows: i64,
}

fn field(cell: &Cell, kind: Kind) -> String {
    match (cell, kind) {
        (Cell::Time(time), _) => time.format("%d.%m.%Y;\"%H:%M:%S\"").to_string(),
        (Cell::Empty, Kind::Time) => ";".to_owned(),
        (Cell::Text(text) | Cell::Own(text), Kind::Text | Kind::Refers(..)) => {
            // Not every audit program reads a line break within a field.
            let line = text.replace(char::is_control, " ");
            format!(
                "\"{}{}\"",
                if cells::starts_formula(&line) { "'" } else { "" },
                line.replace('"', "\"\"")
            )
        }
        _ => cell.spelled(Language::De),
    }
}

fn describe<Row>(columns: &[Column<Row>], decimals: u32) -> String {
    let (mut xml, mut foreign_keys) = (String::new(), String::new());
    for (place, &(name, about, kind, _)) in columns.iter().enumerate() {
        let tag = if place == 0 { "VariablePrimaryKey" } else { "VariableColumn" };
        let mut add = |suffix: &str, form: &str| {
            writeln!(xml, "        <{tag}><Name>{name}{suffix}</Name><Description>{about}</Description>{form}</{tag}>").ok();
        };
        match kind {
            Kind::Text | Kind::Refers(..) => add("", "<AlphaNumeric/>"),
            Kind::Whole | Kind::RefersToNumber(_) => add("", "<Numeric/>"),
            Kind::Amount => add("", &format!("<Numeric><Accuracy>{decimals}</Accuracy></Numeric>")),
            Kind::Date | Kind::Time => add(
                if kind == Kind::Time { "_Datum" } else { "" },
                "<Date><Format>DD.MM.YYYY</Format></Date>",
            ),
        }
        if kind == Kind::Time {
            add("_Uhrzeit", "<AlphaNumeric/><Map><From>HH:MM:SS</From><To>HH:MM:SS</To></Map>");
        }
        let kind =
            if let Kind::RefersToNumber(table) = kind { Kind::Refers(table, name) } else { kind };
        if let Kind::Refers(table, key) = kind {
            let alias = if key == name {
                String::new()
            } else {
                format!("<Alias><From>{name}</From><To>{key}</To></Alias>")
            };
            writeln!(foreign_keys, "        <ForeignKey><Name>{name}</Name><References>{table}</References>{alias}</ForeignKey>").ok();
        }
    }
    xml + &foreign_keys
}

impl<'a> DataSet<'a> {
    pub fn new(folder: &'a Path) -> Self {
        Self { folder, tables: String::new(), rows: 0 }
    }

    pub fn table<Row>(
        &mut self,
        name: &str,
        about: &str,
        columns: &[Column<Row>],
        fill: impl FnOnce(Rows<'_, Row>) -> Result<()>,
    ) -> Result<()> {
        let file = format!("{}.csv", name.to_lowercase());
        let (mut out, mut rows, mut decimals) = (part(self.folder, &file)?, 0, 2);
        let heading = |&(name, _, kind, _): &Column<Row>| {
            if kind == Kind::Time {
                format!("\"{name}_Datum\";\"{name}_Uhrzeit\"")
            } else {
                format!("\"{name}\"")
            }
        };
        write!(out, "{}\r\n", columns.iter().map(heading).collect::<Vec<_>>().join(";"))?;
        fill(&mut |row| {
            let fields = columns.iter().map(|&(_, _, kind, value)| {
                let cell = value(row);
                if let Cell::Money(money) = &cell {
                    decimals = money.currency.decimals().max(decimals);
                }
                field(&cell, kind)
            });
            rows += 1;
            Ok(write!(out, "{}\r\n", fields.collect::<Vec<_>>().join(";"))?)
        })?;
        out.flush()?;
        self.rows += rows;
        self.tables += &format!(
            "    <Table>
      <URL>{file}</URL>
      <Name>{name}</Name>
      <Description>{about} Datensätze: {rows}.</Description>
      <UTF8/>
      <DecimalSymbol>,</DecimalSymbol>
      <DigitGroupingSymbol>.</DigitGroupingSymbol>
      <Range><From>2</From></Range>
      <VariableLength>
        <ColumnDelimiter>;</ColumnDelimiter>
        <RecordDelimiter>&#13;&#10;</RecordDelimiter>
        <TextEncapsulator>\"</TextEncapsulator>
{}      </VariableLength>
    </Table>\n",
            describe(columns, decimals)
        );
        Ok(())
    }

    pub fn finish(self, dtd: &str, supplier: &str, comment: &str) -> Result<i64> {
        let (supplier, comment, tables) = (escape(supplier), escape(comment), self.tables);
        let index = format!(
            "<?xml version=\"1.0\" encoding=\"UTF-8\"?>
<!DOCTYPE DataSet SYSTEM \"{dtd}\">
<DataSet>
  <Version>1.0</Version>
  <DataSupplier><Name>{supplier}</Name><Location></Location><Comment>{comment}</Comment></DataSupplier>
  <Media>
    <Name>Klärliste</Name>
{tables}  </Media>
</DataSet>\n"
        );
        std::fs::write(self.folder.join("index.xml"), index)?;
        Ok(self.rows)
    }
}

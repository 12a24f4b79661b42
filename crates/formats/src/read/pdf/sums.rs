//! What each amount on the page is said to be: a net sum, a tax, a total or a payment.

use super::figures::{self, Unit};
use super::layout::{Cell, Sheet};
use super::words::{Word, contains_any, joined_keys};

const TOTALS: &str = "total totaal gesamt summe";
const AMOUNTS: &str = "betrag amount montant importo bedrag preis price";
const GROSS: &str = "brutto grossamount grosstotal totalgross grossvalue rechnungswert grandtotal rechnungsbetrag rechnungssumme rechnungstotal endbetrag \
    endsumme invoicetotal invoiceamount totalinvoice totalefattura totaledocumento factuurbedrag \
    factuurtotaal gutschriftsbetrag gutschriftbetrag montantdelafacture";
const DUE: &str = "zahlbetrag zahlungsbetrag zuzahlen zubezahlen zuueberweisen ueberweisungsbetrag restbetrag \
    offenerbetrag faelligerbetrag payable topay tobepaid pleasepay apayer aregler montantdu resteadu \
    tebetalen tevoldoen dapagare apagare";
const PAID: &str = "bezahlt gezahlt anzahlung erhalten vorauszahlung abschlagszahlung paid payment \
    deposit received acompte dejaregle acconto pagato betaald voldaan";
const NET: &str = "netto subtot zwischen soustotal imponibile warenwert positionssumme horstax";
const TAXES: &str = "mwst ust vat tax taxes tva iva btw gst hst imposta imposte";
const ADJUSTMENTS: &str = "rabatt nachlass discount remise sconto korting versand shipping \
    lohnanteil arbeitsanteil versicherungssumme deckungssumme auftragssumme zuschl abschl uebertrag forward previous saving gewicht weight stunden hours menge quantity";
const CAPITAL: &str = "stammkapital grundkapital aktienkapital capsoc capitalesociale aucapital capitalsocial sharecapital";
const LONGEST_LABEL_WORDS: usize = 9;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Role {
    Net,
    Tax,
    /// A total that does not say whether it is the last.
    Total,
    Gross,
    /// What is left to pay.
    Due,
    Paid,
    Other,
}

#[derive(Clone, Copy, Debug)]
pub struct Sum {
    pub hundredths: i64,
    pub unit: Option<Unit>,
    pub role: Role,
    pub row: usize,
    /// Whether its label is a heading above it, as against standing before it.
    pub is_in_column: bool,
}

fn role(label: &[Word]) -> Role {
    let key = joined_keys(label);
    let (says, has) = (|list| contains_any(&key, list), |list| label.iter().any(|it| it.is(list)));
    let is_taxed =
        has(TAXES) || says("steuer mwst") || label.iter().any(|it| it.key.starts_with("ust"));
    let includes = has(
        "incl inkl including inclusive inklusive inclusief inc inclusa compresa mit with einschl einschliesslich",
    );
    let excludes = has(
        "ohne excl exkl excluding exclusive exclusief ex before without hors ht htva escl esclusa vor net",
    );
    let is_sum = says(TOTALS) || says(AMOUNTS);
    // `enthaltene MwSt.` and `Total includes VAT of` name the tax, not the total.
    let is_tax_within = is_taxed
        && has("davon darin enthalten enthaltene enthaelt includes included dont waarvan cui");
    if label.iter().filter(|word| !word.key.is_empty()).count() > LONGEST_LABEL_WORDS {
        Role::Other
    } else if is_tax_within {
        Role::Tax
    } else if says("skonto") || (says(ADJUSTMENTS) && !includes) {
        Role::Other
    } else if (says(DUE) || has("due balance")) && (includes || !is_taxed) {
        Role::Due
    } else if says(PAID) || has("paye") {
        Role::Paid
    } else if is_taxed && label.first().is_some_and(|it| it.is(TAXES) || it.is("zzgl plus")) {
        Role::Tax
    } else if excludes || says(NET) || (is_sum && has("zzgl")) {
        Role::Net
    } else if is_taxed && !(includes && is_sum) {
        Role::Tax
    } else if says(GROSS) || key == "gross" || has("ttc tvac") || (is_taxed && includes) {
        Role::Gross
    } else if says(TOTALS) {
        Role::Total
    } else {
        Role::Other
    }
}

fn has_label(words: &[Word]) -> bool {
    let is_text = |word: &Word| word.key.len() > 1 && !word.has_digit();
    words.iter().any(|word| is_text(word) && figures::unit(&word.text).is_none())
}

/// `Rechnungsbetrag (davon 11,40 € MwSt.)` labels the total.
fn without_aside(label: &Cell) -> &[Word] {
    let start = label.words.iter().position(|word| word.text.starts_with('(')).filter(|&at| at > 0);
    let holds_amount = |&at: &usize| figures::in_cell(label).iter().any(|it| it.start >= at);
    &label.words[..start.filter(holds_amount).unwrap_or(label.words.len())]
}

/// The heading over a column of amounts, if this amount ends the column.
fn heading<'a>(sheet: &'a Sheet, cell: &'a Cell) -> Option<&'a Cell> {
    let is_amount = |cell: &Cell| !has_label(&cell.words);
    if sheet.below(cell, 2.5).is_some_and(is_amount) {
        return None;
    }
    let above = std::iter::successors(sheet.above(cell, 3.5), |line| sheet.above(line, 3.5));
    above.take(6).find(|line| !is_amount(line)).filter(|line| figures::in_cell(line).is_empty())
}

pub fn all(sheet: &Sheet) -> Vec<Sum> {
    let mut sums = Vec::new();
    for cell in &sheet.cells {
        // An imprint may state the share capital.
        if contains_any(&cell.key(), CAPITAL) {
            continue;
        }
        let figures = figures::in_cell(cell);
        let mut label_start = 0;
        for figure in &figures {
            let own = &cell.words[label_start..figure.start];
            let mut leftwards = std::iter::successors(sheet.left_of(cell), |it| sheet.left_of(it));
            // A quantity or a basis may stand between the label and its amount.
            let is_between = |it: &Cell| {
                it.words.len() <= 2
                    && it.words.iter().any(Word::has_digit)
                    && role(&it.words) == Role::Other
                    && sheet.left_of(it).is_some()
            };
            let before =
                leftwards.find(|it| has_label(&it.words) && !is_between(it)).or_else(|| {
                    // A total in larger type stands on a line of its own.
                    let near = sheet.cells[cell.index.saturating_sub(4)..].iter().take(9);
                    let mut labels = near.filter(|it| has_label(&it.words));
                    labels.find(|it| {
                        let is_astride = it.right < cell.left
                            && (it.y - cell.y).abs() < it.size
                            && sheet.row_of(it).len() == 1
                            && figures::in_cell(it).is_empty();
                        is_astride
                            || sheet.right_of(it).is_some_and(|next| next.index == cell.index)
                    })
                });
            let label = match before {
                _ if has_label(own) => own,
                _ if has_label(&cell.words[..figure.start]) => &cell.words[..figure.start],
                Some(before) => without_aside(before),
                None => &[],
            };
            let mut sum = Sum {
                hundredths: figure.hundredths,
                unit: figure.unit,
                role: role(label),
                row: cell.row,
                is_in_column: false,
            };
            if sum.role == Role::Other
                && !has_label(&cell.words)
                && let Some(heading) = heading(sheet, cell)
            {
                (sum.role, sum.is_in_column) = (role(&heading.words), true);
            }
            let is_aside = figure.start > 0
                && cell.words[figure.start].text.starts_with('(')
                && sheet.right_of(cell).is_some();
            if is_aside || cell.words[..figure.start].iter().any(|word| word.key.contains("skonto"))
            {
                sum.role = Role::Other;
            }
            let neighbours = [sheet.left_of(cell), sheet.cells.get(cell.index + 1)];
            let lone = neighbours
                .into_iter()
                .flatten()
                .filter(|it| it.row == cell.row && it.words.len() == 1);
            let near = label.iter().chain(lone.flat_map(|it| &it.words));
            sum.unit = sum
                .unit
                .or_else(|| near.filter(|it| !it.has_digit()).find_map(figures::unit_alone));
            let before = sheet.left_of(cell).and_then(|it| it.words.last());
            let in_francs = label.last().into_iter().chain(before).find(|it| it.text == "Fr.");
            sum.unit = sum.unit.or_else(|| figures::unit(&in_francs?.text));
            sums.push(sum);
            label_start = figure.start + 1;
        }
    }
    sums.chunk_by_mut(|one, other| one.row == other.row).for_each(tell_totals_apart);
    // Beside `No VAT` stands the line's amount.
    let largest = sums.iter().map(|sum| sum.hundredths.abs()).max();
    for sum in
        sums.iter_mut().filter(|it| it.role == Role::Tax && Some(it.hundredths.abs()) == largest)
    {
        sum.role = Role::Other;
    }
    sums
}

/// One row of totals may hold the net sum, the tax and the gross amount.
fn tell_totals_apart(row: &mut [Sum]) {
    if let [.., net, tax, gross] = row
        && [&net, &tax, &gross].iter().all(|sum| sum.role == Role::Total && !sum.is_in_column)
        && net.hundredths + tax.hundredths == gross.hundredths
        && (1..net.hundredths.abs() / 3).contains(&tax.hundredths.abs())
    {
        (net.role, tax.role) = (Role::Net, Role::Tax);
    }
}

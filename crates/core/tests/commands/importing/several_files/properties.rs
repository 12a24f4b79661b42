use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use formats::read::containers::unpacker::Room;
use formats::read::reading::Hints;
use formats::read::{containers, read};

use super::post::*;

const ROOM: Room = Room { files: 100, bytes: 1 << 20 };

fn wrapped(form: u8, files: &[Named<'_>]) -> Vec<u8> {
    match form {
        0 => zip(files),
        1 => eml("a", "Post", files),
        2 => msg("a", "Post", files),
        3 => winmail(files),
        _ => {
            let parts: Vec<_> = files.iter().map(|&file| part("text/xml", file)).collect();
            mail_of_parts("a", "Post", &parts)
        }
    }
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(4711), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn any_files_come_out_of_any_nesting_byte_for_byte(
        contents in prop::collection::vec(prop::collection::vec(any::<u8>(), 1..300), 1..4),
        forms in prop::collection::vec(0..5_u8, 1..4),
    ) {
        let names = ["a", "b", "c"];
        let files: Vec<_> = names.into_iter().zip(contents.iter().map(Vec::as_slice)).collect();
        let wrap = |inner: Vec<u8>, &form: &u8| wrapped(form, &[("x", &inner)]);
        let bytes = forms[1..].iter().fold(wrapped(forms[0], &files), wrap);
        let mut found = Vec::new();
        containers::unpack(&bytes, ROOM, &mut |file| {
            found.push((file.path.join("/"), file.content?.to_vec()));
            Ok(())
        }).unwrap();
        let path = |name| format!("{}{name}", "x/".repeat(forms.len() - 1));
        let expected: Vec<_> = files.iter().map(|(name, bytes)| (path(name), bytes.to_vec())).collect();
        prop_assert_eq!(found, expected);
    }

    #[test]
    fn damage_gives_a_refusal_or_files_within_the_limits(
        form in 0..5_u8,
        changes in prop::collection::vec(any::<(prop::sample::Index, u8)>(), 1..8),
        end in any::<Option<prop::sample::Index>>(),
    ) {
        let mut bytes = wrapped(form, &[("a.xml", &invoice("RE-1")), ("logo.png", PNG)]);
        changes.iter().for_each(|(place, byte)| *place.get_mut(&mut bytes) = *byte);
        bytes.truncate(end.map_or(bytes.len(), |end| end.index(bytes.len())));
        let mut total = 0;
        let outcome = containers::unpack(&bytes, ROOM, &mut |file| {
            total += file.content.map_or(0, <[u8]>::len);
            Ok(())
        });
        let refusals = [outcome.err(), read(&bytes, &Hints::default()).err()];
        prop_assert!(total <= ROOM.bytes);
        prop_assert!(refusals.iter().flatten().all(|error| error.code.http_status() < 500));
    }
}

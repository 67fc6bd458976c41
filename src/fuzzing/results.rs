use super::assert_readable;
use crate::arena::{Ledger, Results};

/// A results file can be written back, and added to after a crash; each of its series counts once;
/// and its standings are numbers.
pub fn results(input: &[u8]) {
    let results = match Results::read(input) {
        Ok(Some(results)) => results,
        Ok(None) => return,
        Err((_, cause)) => return assert_readable(cause),
    };
    let same_as_in = |file: &[u8]| {
        let again = Results::read(file).unwrap().unwrap();
        assert_eq!((&again.settings, &again.series), (&results.settings, &results.series));
        again
    };
    let whole = [&input[..results.whole_length as usize], b"\n"].concat();
    let series: String = results.series.values().map(Results::series_line).collect();
    let again = Results::heading_line(&results.settings) + &series;
    let written = same_as_in(&[&whole, again.as_bytes()].concat());
    same_as_in(&whole);

    let mut ledger = Ledger::new(results.settings.clone());
    let all_games = ledger.missing_games();
    ledger.read(results).unwrap();
    let games = ledger.standings.games();
    assert!(ledger.is_decided() || games + ledger.missing_games() == all_games);
    ledger.read(written).unwrap();
    assert_eq!(ledger.standings.games(), games, "a series counted twice");
    assert!(ledger.sprt().is_none_or(|(ratio, _)| ratio.is_finite()));
    for (entrant, rating) in ledger.standings.ranking() {
        assert!(rating.elo().is_finite() && rating.error().is_finite(), "{rating:?}");
        let (_, losses) = ledger.standings.won_and_lost(entrant);
        assert!(ledger.standings.forfeits(entrant) <= losses, "more forfeits than losses");
    }
}

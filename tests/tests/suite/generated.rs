//! Random conditions on random batches: generated code gives what the evaluator gives.

use rowsplit_tests::differential::check_random_condition;
use rowsplit_tests::random::Dice;

#[test]
fn generated_code_agrees_with_the_evaluator() {
    let cases = std::env::var("ROWSPLIT_CASES").map_or(1500, |it| it.parse().unwrap());
    for seed in 0..cases {
        check_random_condition(&mut Dice::seeded(seed));
    }
}

//! Tic-Tac-Toe and Catch the Bunny by line prompts.

mod common;

use common::Desk;

#[test]
fn tictactoe_is_played_on_a_pipe() {
    let run = Desk::new().feed("tictactoe --seed 1", "a1\nB2\nD1\nb1\na2\n");
    assert!(
        run.err.contains("B2 is taken by O")
            && run.err.contains("`D1` is not a cell from A1 to C3")
    );
    assert!(run.ok().ends_with("   A B C\n 1 X X O\n 2 X O .\n 3 O . .\nYou lose.\n"));
    assert_eq!(Desk::new().feed("tictactoe --mark O", "").ok().matches('X').count(), 1);
}

#[test]
fn the_bunny_is_chased_on_a_pipe() {
    let run = Desk::new().feed(
        "bunny --seed 1 --steps 12",
        &format!("x\n{}{}", "w\n".repeat(10), "s\nw\n".repeat(6)),
    );
    assert!(run.err.contains("`x` is not a step") && run.err.contains("would leave the board"));
    let boards = run.ok();
    assert!(boards.ends_with("You lose.\n") && boards.matches("You are C").count() == 12);
}

#[test]
fn steps_are_1_to_999() {
    for steps in ["0", "1000", "many"] {
        Desk::new().run(&format!("bunny --steps {steps}")).fails(2, "1 to 999");
    }
    assert!(Desk::new().run("bunny --steps 999").ok().contains("999 steps left"));
}

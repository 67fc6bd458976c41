use super::*;

fn salvo() -> Setup {
    Setup::new(Rules::course().with_turns(Turns::Salvo), "random:12345")
}

#[test]
fn a_salvo_is_marked_and_then_fired_together() {
    let mut setup = salvo();
    let mut play = setup.play();
    press(&mut play, "\nh4\na1\nb1\nuc1\na1 ");
    insta::assert_snapshot!("marking", text(&play));
    press(&mut play, "d1\ne1\nf1\n");
    assert!(text(&play).contains("The salvo is full."));
    assert!(!text(&play).contains("hit"));
    press(&mut play, "\n");
    drop(play);
    assert_eq!(setup.own_shots(), ["H4", "C1", "D1", "E1"]);
}

#[test]
fn a_salvo_may_be_typed_ahead() {
    let mut setup = salvo();
    let mut play = setup.play();
    press(&mut play, "\n");
    type_ahead(&mut play, "a1\nb1\nc1\nd1\n\na2\nb2\nc2\nd2\n\n");
    wait(&mut play);
    drop(play);
    assert_eq!(setup.own_shots(), ["A1", "B1", "C1", "D1", "A2", "B2", "C2", "D2"]);
}

#[test]
fn a_hint_never_chooses_a_marked_cell() {
    let mut setup = salvo();
    let mut play = setup.play();
    let mut choices = Vec::new();
    press(&mut play, "\n");
    for _ in 0..3 {
        press(&mut play, "\t");
        let page = text(&play);
        let choice = page.rsplit("* ").next().unwrap().split(" (").next().unwrap();
        let choice = choice.rsplit(' ').next().unwrap();
        assert!(!choices.contains(&choice.to_owned()));
        choices.push(choice.to_owned());
        press(&mut play, &format!("{choice}\n"));
    }
}

#[test]
fn the_tallest_board_still_fits_while_a_salvo_is_marked() {
    let salvo = Rules::classic().with_turns(Turns::Salvo);
    for rules in [salvo.with_rectangle(5, 20), salvo.with_dims(Dims::Three).with_size(20)] {
        let mut setup = Setup::new(rules.unwrap(), "random:1");
        let mut play = setup.play();
        press(&mut play, "\na1\ne20\n");
        let page = text(&play);
        assert!(page.contains("\n 1 ") && page.contains("\n20 "), "{page}");
    }
}

#[test]
fn at_a_shared_keyboard_a_salvo_is_summed_up() {
    let rules = Rules::classic().with_size(5).unwrap().with_turns(Turns::Salvo);
    let mut setup = Setup::new(rules.with_fleet(&fleet("5,5,5,5,5")).unwrap(), "human");
    let mut play = setup.play();
    press(&mut play, "\n2\n1a1\nb2\nc3\nd4\ne5\n\n");
    assert!(text(&play).contains("Ana: 5 hits in 5 shots. Your turn is over."), "{}", text(&play));
}

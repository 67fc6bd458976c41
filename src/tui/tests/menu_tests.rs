use super::*;

#[test]
fn the_menu_offers_only_sizes_that_fit() {
    let mut menu = new_menu();
    press(&mut menu, "↓\nZoë\n↓→→↓→→→↓\n←←←←←");
    insta::assert_snapshot!("house_rules", text(&menu));
    assert_eq!(menu.choices.rules, Rules::russian().with_size(7).unwrap());
    press(&mut menu, "\n");
    insta::assert_snapshot!("menu", text(&menu));
    assert_eq!(press(&mut menu, "↑\n"), Some(Choice::Play));
    assert_eq!((&*menu.choices.name(Side::One), &*menu.choices.opponent), ("Zoë", "expert"));
}

#[test]
fn house_rules_change_a_rule_set_until_another_is_chosen() {
    let mut menu = new_menu();
    press(&mut menu, "↓↓↓↓\n→↓→↓↓↓→→↓←↓↓→q");
    assert!(text(&menu).contains("own fleet 11×12, touching, salvo, hit answers"));
    assert_eq!(menu.choices.rules.fleet().len(), 6);
    press(&mut menu, "↑→");
    assert_eq!(
        menu.choices.rules,
        "hasbro".parse::<Rules>().unwrap().with_rectangle(11, 12).unwrap()
    );
    press(&mut menu, "→→→");
    assert_eq!(menu.choices.rules, "gamepigeon-8".parse().unwrap());
    press(&mut menu, "←");
    assert_eq!(menu.choices.rules, Rules::russian());
}

#[test]
fn a_drawn_shape_joins_the_fleet_and_is_kept_through_a_refusal() {
    let mut menu = new_menu();
    press(&mut menu, "↓↓↓↓\n↓↓↓↓↓↓\n ↓↓ → \n");
    assert!(text(&menu).contains("The shape is in more than one piece"));
    press(&mut menu, "←↑ ");
    insta::assert_snapshot!("drawing", text(&menu));
    press(&mut menu, "\nCarrier\n");
    assert!(text(&menu).contains("has the name of a built-in craft"));
    press(&mut menu, "\nHook\n→");
    assert!(text(&menu).contains(">   Hook        ‹ 2 ›"));
    let fleet = menu.choices.rules.required_fleet().unwrap().to_string();
    assert!(fleet.ends_with("Destroyer,Hook=X./X./XX,Hook"), "{fleet}");
}

#[test]
fn a_menu_that_is_too_long_scrolls_and_says_so() {
    let mut menu = Menu::new(Choices::default(), vec!["another game"; 20]);
    assert!(text(&menu).contains("↓ Play another game") && !text(&menu).contains("Quit"));
    press(&mut menu, "↑");
    assert!(text(&menu).contains("↑ ") && text(&menu).contains("> Quit"));
}

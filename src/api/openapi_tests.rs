//! Makes `docs/openapi.json` from the protocol's types, and checks that it is current.

use schemars::{JsonSchema, SchemaGenerator, generate::SchemaSettings};
use serde_json::{Map, Value, json};

use super::{
    advice::*, battleship::BattleshipBody, games::*, matches::*, qr::*, review::ReviewBody,
};

struct Document {
    requests: SchemaGenerator,
    answers: SchemaGenerator,
    paths: Map<String, Value>,
}

impl Document {
    fn new() -> Self {
        let settings = SchemaSettings::draft2020_12().with(|settings| {
            settings.definitions_path = "/components/schemas".into();
        });
        let answers = settings.clone().for_serialize().into_generator();
        Self { requests: settings.into_generator(), answers, paths: Map::new() }
    }

    fn request<T: JsonSchema>(&mut self) -> Value {
        json!({"required": true, "content": {"application/json": {"schema": self.requests.subschema_for::<T>()}}})
    }

    fn answer<T: JsonSchema>(&mut self, description: &str) -> Value {
        json!({"description": description, "content": {"application/json": {"schema": self.answers.subschema_for::<T>()}}})
    }

    fn add(&mut self, route: &str, mut operation: Value) {
        let (method, path) = route.split_once(' ').unwrap();
        let id =
            json!({"name": "id", "in": "path", "required": true, "schema": {"type": "string"}});
        let mut parameters = Vec::from_iter(path.contains("{id}").then_some(id));
        parameters.extend(operation["parameters"].as_array().cloned().unwrap_or_default());
        operation["parameters"] = parameters.into();
        operation["responses"]["default"] =
            self.answer::<ErrorBody>("A failure, which changed nothing");
        self.paths.entry(path).or_insert(json!({}))[method] = operation;
    }
}

fn document() -> Value {
    let mut api = Document::new();
    let once = json!({"name": "Idempotency-Key", "in": "header", "schema": {"type": "string"},
        "description": "A secret of 32 characters or more. A repeat with the same one and the same body gets the same game or seat."});
    let checks = json!({"name": "checks", "in": "query", "schema": {"type": "boolean"},
        "description": "The client makes another request at least every 5 s, so this wait does not keep its seat online."});
    let since = json!({"name": "since", "in": "query", "schema": {"type": "integer", "minimum": 0},
        "description": "Waits until `version` is over this, or for 25 s."});
    let mut game = api.answer::<GameBody>("The game. A kind may add fields, as Battleship does.");
    let battleship = api.answers.subschema_for::<BattleshipBody>();
    let schema = &mut game["content"]["application/json"]["schema"];
    *schema = json!({"anyOf": [{"allOf": [schema, battleship]}, schema]});
    let one_match = api.answer::<MatchBody>("The match, as this viewer may know it");
    let a_move = api.request::<MoveRequest>();

    let operations = [
        (
            "get /api/kinds",
            json!({"summary": "List the games and their options",
            "responses": {"200": api.answer::<Vec<KindBody>>("The kinds of game")}}),
        ),
        (
            "post /api/games",
            json!({"summary": "Start a game against the computer", "parameters": [once],
            "requestBody": api.request::<NewGameRequest>(), "responses": {"201": game}}),
        ),
        ("get /api/games/{id}", json!({"summary": "Show a game", "responses": {"200": game}})),
        (
            "delete /api/games/{id}",
            json!({"summary": "Delete a game", "responses": {"204": {"description": "It is gone"}}}),
        ),
        (
            "post /api/games/{id}/moves",
            json!({"summary": "Move, and get the computer's reply",
            "requestBody": a_move, "responses": {"200": game}}),
        ),
        (
            "post /api/matches",
            json!({"summary": "Start a match between two people, and take seat 1", "parameters": [once],
            "requestBody": api.request::<NewMatchRequest>(), "responses": {"201": one_match}}),
        ),
        (
            "post /api/matches/{id}/join",
            json!({"summary": "Take seat 2", "parameters": [once],
            "requestBody": api.request::<JoinRequest>(), "responses": {"200": one_match}}),
        ),
        (
            "get /api/matches/{id}",
            json!({"summary": "Show a match to a seat or a spectator, or wait for it to change",
            "security": [{}, {"seat": []}], "parameters": [since, checks], "responses": {"200": one_match}}),
        ),
        (
            "post /api/matches/{id}/moves",
            json!({"summary": "Place, shoot, resign, or ask for a rematch",
            "security": [{"seat": []}], "requestBody": a_move, "responses": {"200": one_match}}),
        ),
        (
            "post /api/advice",
            json!({"summary": "Advise on a position from a game that is played elsewhere",
                "requestBody": api.request::<AdviceRequest>(), "responses": {"200": api.answer::<AdviceBody>("The advice"),
                "422": api.answer::<NoAdviceBody>("The position cannot be read, or no layout fits it")}}),
        ),
        (
            "post /api/fleet",
            json!({"summary": "Suggest where to hide a fleet",
                "requestBody": api.request::<FleetRequest>(), "responses": {"200": api.answer::<FleetBody>("The fleet")}}),
        ),
        (
            "post /api/qr",
            json!({"summary": "Make a QR code of a link",
            "requestBody": api.request::<QrRequest>(), "responses": {"200": api.answer::<QrBody>("The code")}}),
        ),
    ];
    operations.into_iter().for_each(|(route, operation)| api.add(route, operation));
    for owner in ["games", "matches"] {
        let review = api.answer::<ReviewBody>("The review");
        let summary = "Grade the shots of a Battleship match, after the end";
        let operation = json!({"summary": summary, "responses": {"200": review}});
        api.add(&format!("get /api/{owner}/{{id}}/review"), operation);
        for (name, media_type) in [("record", "text/plain"), ("gif", "image/gif")] {
            let file = json!({"description": "The file", "content": {media_type: {}}});
            let operation = json!({"summary": format!("Download the {name}, after the end"), "responses": {"200": file}});
            api.add(&format!("get /api/{owner}/{{id}}/{name}"), operation);
        }
    }

    let mut schemas = api.requests.take_definitions(true);
    schemas.extend(api.answers.take_definitions(true));
    json!({
        "openapi": "3.1.0",
        "info": {"title": "battleship", "version": env!("CARGO_PKG_VERSION")},
        "servers": [{"url": ".."}],
        "paths": api.paths,
        "components": {"schemas": schemas, "securitySchemes": {"seat": {"type": "http", "scheme": "bearer"}}},
    })
}

#[test]
fn the_published_document_is_that_of_the_types() {
    let (path, due) = (concat!(env!("CARGO_MANIFEST_DIR"), "/docs/openapi.json"), document());
    if std::env::var("INSTA_UPDATE").is_ok_and(|update| update == "always") {
        std::fs::write(path, format!("{due:#}\n")).unwrap();
    }
    let published: Value = serde_json::from_slice(&std::fs::read(path).unwrap()).unwrap();
    assert!(published == due, "run `INSTA_UPDATE=always cargo test`");
}

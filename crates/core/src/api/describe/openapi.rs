//! The OpenAPI 3.1 document that `GET /openapi.json` serves.

use schemars::SchemaGenerator;
use schemars::generate::SchemaSettings;
use serde_json::{Map, Value, json};

use model::Problem;
use model::access::Permission;

use crate::api::commands::COMMANDS;
use crate::api::table::Command;

pub fn openapi() -> Value {
    let settings = SchemaSettings::draft2020_12().with(|settings| {
        settings.definitions_path = "/components/schemas".into();
    });
    let mut generator = settings.into_generator();
    let problem = json!({
        "description": "An RFC 9457 problem. `code` says which; nothing was stored.",
        "content": {"application/problem+json": {"schema": generator.subschema_for::<Problem>()}},
    });
    let mut paths = Map::new();
    for command in COMMANDS {
        paths.insert(
            format!("/v1/{}", command.name),
            json!({"post": operation(command, &mut generator)}),
        );
    }
    for (path, description) in
        [("/healthz", "The server is ready."), ("/openapi.json", "This document.")]
    {
        let operation = json!({"security": [], "responses": {"200": {"description": description}}});
        paths.insert(path.to_owned(), json!({"get": operation}));
    }
    json!({
        "openapi": "3.1.0",
        "info": {"title": "Klärliste", "version": env!("CARGO_PKG_VERSION")},
        "security": [{"token": []}],
        "paths": paths,
        "components": {
            "securitySchemes": {"token": {"type": "http", "scheme": "bearer"}},
            "responses": {"Problem": problem},
            "schemas": generator.take_definitions(true),
        },
    })
}

fn operation(command: &Command, generator: &mut SchemaGenerator) -> Value {
    let roles: Vec<_> = command.permission.roles().iter().map(|role| role.code()).collect();
    let [request, answer] = [&command.request, &command.answer].map(|it| (it.schema)(generator));
    let request = if command.takes().is_some() {
        let parts = json!({"request": request, "file": {"type": "array", "items": {}}});
        json!({"multipart/form-data": {"schema": {"type": "object", "properties": parts}}})
    } else {
        json!({"application/json": {"schema": request}})
    };
    let answer = json!({"application/json": {"schema": answer}});
    let success = if command.gives_file() {
        json!({
            "description": "The file.",
            "headers": {"Klaerliste-Answer": {"content": answer}},
            "content": {"application/octet-stream": {}},
        })
    } else {
        json!({"description": "Success, whatever the verdict.", "content": answer})
    };
    let mut operation = json!({
        "operationId": command.name,
        "summary": command.summary,
        "description": format!("Roles: {}.", roles.join(", ")),
        "x-roles": roles,
        "requestBody": {"required": true, "content": request},
        "responses": {"200": success, "default": {"$ref": "#/components/responses/Problem"}},
    });
    if command.permission == Permission::SignIn {
        operation["security"] = json!([]);
    }
    if command.has_files() {
        let description = "An id for task.progress and task.cancel.";
        operation["parameters"] = json!([{"name": "task", "in": "query", "description": description, "schema": {"type": "string"}}]);
    }
    operation
}

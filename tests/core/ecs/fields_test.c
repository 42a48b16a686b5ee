#include "tests/core/ecs/fixture.h"

#include "core/base/text.h"

STORE_SUITE(fields);

typedef enum mood {
    CALM,
    ANGRY
} mood;

typedef struct character {
    bool is_hero;
    int16_t level;
    double gold;
    float place[3];
    mood temper;
    const char *title;
    char motto[8];
    score *history;
    uint32_t history_count;
    uint8_t dice[2];
} character;

DRL_COMPONENT_DEFINE(
    character, .fields = DRL_FIELDS(
                   DRL_FIELD(character, is_hero), DRL_FIELD(character, level),
                   DRL_FIELD(character, gold), DRL_FIELD_AS(character, place, DRL_AS_VECTOR),
                   DRL_FIELD_AS(character, temper,
                                DRL_AS_ENUM(DRL_ENUMERATORS({"calm", CALM}, {"angry", ANGRY}))),
                   DRL_FIELD(character, title), DRL_FIELD(character, motto),
                   DRL_FIELD_LIST(character, history, history_count,
                                  DRL_AS_STRUCT(DRL_FIELDS(DRL_FIELD(score, points)))),
                   DRL_FIELD_ARRAY(character, dice, DRL_AS_UINT)));

Test(fields, the_compiler_tells_the_kind_of_a_simple_field) {
    assert_ok(drl_type_register(world, DRL_TYPE(character)));
    const drl_field *fields = drl_type_find(world, "character")->fields;
    const drl_field_kind kinds[] = {DRL_FIELD_BOOL,   DRL_FIELD_INT,    DRL_FIELD_FLOAT,
                                    DRL_FIELD_VECTOR, DRL_FIELD_ENUM,   DRL_FIELD_STRING,
                                    DRL_FIELD_CHARS,  DRL_FIELD_STRUCT, DRL_FIELD_UINT};
    for (size_t i = 0; i < DRL_COUNT_OF(kinds); i++) {
        cr_assert_eq(fields[i].kind, kinds[i], "%s", fields[i].name);
    }
    cr_assert_str_eq(fields[4].enumerators[1].name, "angry");
    cr_assert_null(fields[DRL_COUNT_OF(kinds)].name);
}

static void list_integer(const drl_field *field, void *element, void *user) {
    if (field->kind == DRL_FIELD_UINT) {
        drl_text_append(user, 64, "%s=%d ", field->name, *(const uint8_t *)element);
    } else if (field->kind == DRL_FIELD_INT && field->size == 4) {
        drl_text_append(user, 64, "%s=%d ", field->name, *(const int32_t *)element);
    }
}

Test(fields, a_visit_enters_lists_structs_and_arrays) {
    character value = {.history = (score[]){{7}, {8}}, .history_count = 2, .dice = {3, 6}};
    char text[64] = "";
    drl_fields_visit(DRL_TYPE(character)->fields, &value, list_integer, text);
    cr_assert_str_eq(text, "points=7 points=8 dice=3 dice=6 ");
}

typedef struct mistaken {
    int16_t place;
} mistaken;
DRL_COMPONENT_DEFINE(mistaken, .fields = DRL_FIELDS(DRL_FIELD_AS(mistaken, place, DRL_AS_VECTOR)));

Test(fields, a_field_of_the_wrong_size_is_refused_by_name) {
    cr_assert_null(drl_add(world, drl_create(world), mistaken));
    assert_failure(DRL_ERROR_ARGUMENT, "type mistaken: field place");
}

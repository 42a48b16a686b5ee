#include "tests/core/ecs/model.h"

model_entity model[MODEL_SIZE];

bool model_is_active(int entity) {
    const model_entity *found = &model[entity];
    return found->is_alive && !found->is_off &&
           (found->parent == MODEL_NONE || model_is_active(found->parent));
}

int model_next_child(int parent, int child) {
    int next = MODEL_NONE;
    for (int i = 0; i < MODEL_SIZE; i++) {
        if (model[i].is_alive && model[i].parent == parent &&
            (child == MODEL_NONE || model[i].birth_order > model[child].birth_order) &&
            (next == MODEL_NONE || model[i].birth_order < model[next].birth_order)) {
            next = i;
        }
    }
    return next;
}

static void destroy(int entity) {
    model[entity] = (model_entity){.handle = model[entity].handle, .parent = MODEL_NONE};
    for (int i = 0; i < MODEL_SIZE; i++) {
        if (model[i].is_alive && model[i].parent == entity) {
            destroy(i);
        }
    }
}

static bool set_parent(int entity, int parent) {
    static uint64_t births;
    for (int ancestor = parent; ancestor != MODEL_NONE; ancestor = model[ancestor].parent) {
        if (ancestor == entity || !model[ancestor].is_alive) {
            return false;
        }
    }
    model[entity].parent = parent;
    model[entity].birth_order = ++births;
    return true;
}

static void put(model_entity *entity, int type, int32_t value) {
    if (type == MODEL_REQUIRER && !entity->has[type] && !entity->has[MODEL_REQUIRED]) {
        put(entity, MODEL_REQUIRED, 0);
    }
    entity->has[type] = true;
    entity->values[type] = value;
}

bool model_apply(model_change change) {
    model_entity *entity = &model[change.entity];
    if (!entity->is_alive) {
        return false;
    }
    switch (change.action) {
    case MODEL_PUT:
        put(entity, change.other, change.value);
        break;
    case MODEL_REMOVE:
        entity->has[change.other] = false;
        break;
    case MODEL_DESTROY:
        destroy(change.entity);
        break;
    case MODEL_SET_PARENT:
        return set_parent(change.entity, change.other);
    case MODEL_SWITCH:
        entity->is_off = change.value % 4 == 0;
        break;
    }
    return true;
}

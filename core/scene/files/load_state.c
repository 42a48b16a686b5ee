#include "core/scene/files/load_state.h"

#include "core/base/try.h"
#include "core/ecs/channels.h"
#include "core/ecs/inbox.h"
#include "core/ecs/tree.h"
#include "core/ecs/type_info.h"
#include "core/ecs/types.h"
#include "core/ecs/values.h"
#include "core/serial/gaps.h"

#include <stdalign.h>
#include <stdio.h>

/* Whether the world has an entity that a save would hold, other than prefabs. */
static bool has_entities_in_play(const drl_world *world) {
    for (drl_entity entity = drl_entity_after(world, DRL_NO_ENTITY); !drl_entity_is_none(entity);
         entity = drl_entity_after(world, entity)) {
        if (drl_node_at(world, entity.index).parent == 0 && !drl_is_prefab(world, entity) &&
            !drl_has(world, entity, drl_unsaved)) {
            return true;
        }
    }
    return false;
}

void drl_loader_choose_scope(drl_scene_loader *loader) {
    const drl_scene_load_desc *options = &loader->options;
    const drl_world *world = loader->world;
    if (options->as_prefab || options->resume == DRL_RESUME_NEVER) {
        return;
    }
    const bool is_forced = options->resume == DRL_RESUME_ALWAYS;
    loader->takes_settings = is_forced || drl_entity_is_none(options->parent);
    /* Setting the clock while entities are in play would break their timers. */
    const bool may_resume = loader->takes_settings && (is_forced || world->loop.frame_count == 0 ||
                                                       !has_entities_in_play(world));
    loader->resumes = may_resume && drl_scene_index_top(&loader->index, DRL_CLOCK_KEY);
    loader->is_clockless = may_resume && !loader->resumes;
}

static bool takes_section(const drl_scene_loader *loader, const drl_section *section) {
    switch (section->scope) {
    case DRL_SECTION_SETTINGS:
        return loader->takes_settings;
    case DRL_SECTION_PROGRESS:
        return loader->resumes;
    case DRL_SECTION_ENTITIES:
        break;
    }
    return !loader->options.as_prefab;
}

static drl_section_load section_load(const drl_scene_loader *loader) {
    return (drl_section_load){.world = loader->world, .resumes = loader->resumes};
}

static drl_result read_section(drl_scene_loader *loader, const drl_section *section) {
    drl_data_node *record = drl_scene_index_top(&loader->index, section->name);
    if (!record) {
        return DRL_OK;
    }
    void *value = drl_arena_allocate(&loader->top_arena, section->size, alignof(max_align_t));
    if (!value) {
        return DRL_ERROR_MEMORY;
    }
    memset(value, 0, section->size);
    if (section->defaults) {
        memcpy(value, section->defaults, section->size);
    }
    const drl_key_path key_path = {.key = section->name};
    DRL_TRY(drl_decode(&(drl_codec){.arena = &loader->top_arena, .is_compact = true},
                       section->fields, record, &key_path, value));
    if (!takes_section(loader, section)) {
        return DRL_OK;
    }
    const drl_section_load load = section_load(loader);
    const drl_result result = section->prepare(&load, value);
    if (result != DRL_OK) {
        return result == DRL_ERROR_MEMORY
                   ? result
                   : drl_data_fail(record, &key_path, "%s", drl_error_message());
    }
    drl_loaded_section *loaded = DRL_ARRAY_PUSH(&loader->sections);
    if (!loaded) {
        return DRL_ERROR_MEMORY;
    }
    *loaded = (drl_loaded_section){section, value};
    return DRL_OK;
}

drl_result drl_loader_read_sections(drl_scene_loader *loader) {
    for (uint32_t i = 0; drl_section_at(loader->world, i); i++) {
        DRL_TRY(read_section(loader, drl_section_at(loader->world, i)));
    }
    return DRL_OK;
}

void drl_loader_apply_sections(const drl_scene_loader *loader) {
    const drl_section_load load = section_load(loader);
    for (uint32_t i = 0; i < loader->sections.count; i++) {
        loader->sections.items[i].section->apply(&load, loader->sections.items[i].value);
    }
}

/* An event's record without its value. */
typedef struct event_header {
    const char *type;
    uint32_t inbox; /* 0 if the event waits for listeners */
} event_header;

static const drl_field event_fields[] = {
    DRL_FIELD(event_header, type), DRL_FIELD(event_header, inbox), {0}};

/* NULL if the world has neither used the event's type nor had it registered. */
static drl_type *find_event_type(const drl_world *world, const char *name) {
    for (uint32_t i = 0; i < world->events.channels.count; i++) {
        drl_type *type = world->events.channels.items[i]->type;
        if (!type->is_private && strcmp(drl_type_name(type), name) == 0) {
            return type;
        }
    }
    return drl_type_named(world, name);
}

static drl_event_queue *filling_queue(drl_world *world) {
    return &world->events.queues[world->events.filling_queue];
}

static drl_result post_event(drl_scene_loader *loader, drl_channel *channel, drl_inbox *inbox,
                             drl_data_node *record) {
    const drl_type *type = channel->type;
    drl_event_queue *queue = filling_queue(loader->world);
    void *value = drl_arena_allocate(&queue->values, type->size, type->alignment);
    if (!value || !DRL_ARRAY_RESERVE(&loader->posted_events, loader->posted_events.count + 1) ||
        !DRL_ARRAY_RESERVE(&queue->events, queue->events.count + 1)) {
        return DRL_ERROR_MEMORY;
    }
    drl_value_fill(type, value, NULL);
    if (record) {
        DRL_TRY(drl_decode(&(drl_codec){.arena = &loader->world->singleton_data}, type->fields,
                           record, &(drl_key_path){.key = drl_type_name(type)}, value));
        drl_gaps_decode(type, record, value);
    }
    if (!inbox) {
        queue->events.items[queue->events.count++] = (drl_queued_event){channel, value};
    } else if (!drl_inbox_post(inbox, value)) {
        return drl_error_code();
    }
    loader->posted_events.items[loader->posted_events.count++] = inbox;
    return DRL_OK;
}

static drl_result read_event(drl_scene_loader *loader, drl_data_node *record) {
    const drl_key_path key_path = {.key = DRL_EVENTS_KEY};
    event_header header = {0};
    DRL_TRY(drl_decode(&(drl_codec){.arena = &loader->top_arena}, event_fields, record, &key_path,
                       &header));
    if (!header.type) {
        return drl_data_fail(record, &key_path, "an event needs a type");
    }
    drl_type *type = find_event_type(loader->world, header.type);
    drl_channel *channel = type ? drl_channel_ensure(&loader->world->events, type) : NULL;
    if (type && !channel) {
        return drl_error_code();
    }
    drl_inbox *inbox = channel ? drl_inbox_at(channel, header.inbox) : NULL;
    if (channel && (inbox || header.inbox == 0)) {
        return post_event(loader, channel, inbox, drl_data_find(record, "value"));
    }
    snprintf(loader->warnings.location, sizeof(loader->warnings.location), "line %u", record->line);
    return drl_warnings_add(&loader->warnings, &(drl_key_path){.key = header.type},
                            "is an event that no listener or inbox waits for, and is dropped");
}

drl_result drl_loader_post_events(drl_scene_loader *loader) {
    drl_data_node *list = drl_scene_index_top(&loader->index, DRL_EVENTS_KEY);
    if (!list) {
        return DRL_OK;
    }
    if (list->kind != DRL_DATA_LIST) {
        return drl_data_fail(list, NULL, "\"%s\" must be a list", list->key);
    }
    for (uint32_t i = 0; loader->takes_settings && i < list->count; i++) {
        DRL_TRY(read_event(loader, &list->members[i]));
    }
    /* An event happens once, so mark the list as read to keep it out of the next save. */
    *list = (drl_data_node){.key = list->key, .is_read = true};
    return DRL_OK;
}

void drl_loader_undo_events(const drl_scene_loader *loader) {
    for (uint32_t i = 0; i < loader->posted_events.count; i++) {
        if (loader->posted_events.items[i]) {
            drl_inbox_drop_last(loader->posted_events.items[i]);
        } else {
            filling_queue(loader->world)->events.count--;
        }
    }
}

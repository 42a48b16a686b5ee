/* Creating and destroying queries, and beginning and ending their passes. */
#include "core/ecs/group.h"
#include "core/ecs/match.h"
#include "core/ecs/pending_values.h"
#include "core/ecs/query_state.h"
#include "core/ecs/reader.h"
#include "core/ecs/task.h"
#include "core/ecs/type_info.h"
#include "core/ecs/types.h"
#include "core/platform/thread.h"

#include <drawlane/log.h>

static bool has_column(const drl_query *query, const drl_type *type) {
    for (uint32_t i = 0; i < query->column_count; i++) {
        if (query->columns.items[i].type == type) {
            return true;
        }
    }
    return false;
}

static bool add_columns(drl_query *query, const drl_types *types, const drl_types *optional) {
    for (uint32_t i = 0; i < drl_types_count(types); i++) {
        drl_type *type = types->items[i];
        drl_pool *pool = drl_pool_ensure(query->columns.world, type);
        if (!pool) {
            return false;
        }
        if (has_column(query, type)) {
            continue;
        }
        query->columns.items[query->column_count++] = (drl_column){type, pool};
        if (drl_types_contain(optional, type)) {
            query->has_optional = true;
        } else {
            query->required.items[query->required.count++] = pool;
        }
    }
    return true;
}

static bool add_filters(drl_query *query, const drl_types *types, drl_trigger trigger) {
    for (uint32_t i = 0; i < drl_types_count(types); i++) {
        drl_reader *reader = drl_reader_create(query->columns.world, types->items[i]);
        if (!reader) {
            return false;
        }
        reader->ignored_writer = &query->columns;
        query->filters[query->filter_count++] = (drl_filter){reader, trigger};
        if (trigger == DRL_ON_REMOVED) {
            drl_reader_skip_changes(reader);
        }
    }
    return true;
}

static drl_result check_terms(const drl_query *query, const drl_query_desc *desc) {
    if (query->required.count == 0) {
        return drl_fail(DRL_ERROR_ARGUMENT, "a query must require at least one type");
    }
    const drl_pool *both = drl_pool_sets_overlap(&query->required, &query->excluded);
    if (both) {
        return drl_fail(DRL_ERROR_ARGUMENT, "a query cannot both require and exclude %s",
                        drl_type_name(both->type));
    }
    for (uint32_t i = 0; i < drl_types_count(&desc->optional); i++) {
        if (!has_column(query, desc->optional.items[i])) {
            return drl_fail(DRL_ERROR_ARGUMENT,
                            "a query's optional type %s must also be in its reads or writes",
                            drl_type_name(desc->optional.items[i]));
        }
    }
    return DRL_OK;
}

static void choose_key(drl_query *query) {
    drl_pool *pool = query->required.items[0];
    uint32_t key = 0;
    while (key < query->column_count && query->columns.items[key].pool != pool) {
        key++;
    }
    if (key == query->column_count) {
        query->columns.items[query->column_count++] = (drl_column){pool->type, pool};
    }
    query->columns.key = key;
}

static bool compile(drl_query *query, const drl_query_desc *desc) {
    drl_world *world = query->columns.world;
    if (!add_columns(query, &desc->writes, &desc->optional)) {
        return false;
    }
    query->columns.written_count = query->column_count;
    if (!add_columns(query, &desc->reads, &desc->optional)) {
        return false;
    }
    query->columns.readable_count = query->column_count;
    if (!drl_pool_set_add(&query->required, world, &desc->with) ||
        !drl_pool_set_add(&query->required, world, &desc->added) ||
        !drl_pool_set_add(&query->required, world, &desc->changed) ||
        !drl_pool_set_add(&query->excluded, world, &desc->without) ||
        check_terms(query, desc) != DRL_OK) {
        return false;
    }
    choose_key(query);
    return add_filters(query, &desc->added, DRL_ON_ADDED) &&
           add_filters(query, &desc->changed, DRL_ON_CHANGED) &&
           add_filters(query, &desc->removed, DRL_ON_REMOVED);
}

drl_query *drl_query_create(drl_world *world, const drl_query_desc *desc) {
    if (drl_require_no_stage(world, "create a query") != DRL_OK ||
        !DRL_ARRAY_RESERVE(&world->queries, world->queries.count + 1)) {
        return NULL;
    }
    drl_query *query = drl_allocate(1, sizeof(*query));
    if (!query) {
        return NULL;
    }
    query->columns.world = world;
    world->queries.items[world->queries.count++] = query;
    if (!compile(query, desc ? desc : &(drl_query_desc){0})) {
        drl_query_destroy(query);
        return NULL;
    }
    return query;
}

void drl_query_destroy(drl_query *query) {
    if (!query) {
        return;
    }
    drl_world *world = query->columns.world;
    if (world->is_in_stage || (query->open_passes > 0 && !world->is_ending)) {
        drl_log(DRL_LOG_ERROR, "cannot destroy a query during its own pass, or within a system "
                               "that is not exclusive");
        return;
    }
    uint32_t position = world->queries.count - 1;
    while (world->queries.items[position] != query) {
        position--;
    }
    world->queries.items[position] = world->queries.items[--world->queries.count];
    for (uint32_t i = 0; i < query->filter_count; i++) {
        drl_reader_destroy(query->filters[i].reader);
    }
    DRL_ARRAY_FREE(&query->chosen_rows);
    DRL_ARRAY_FREE(&query->records);
    DRL_ARRAY_FREE(&query->old_records);
    drl_pool_snapshots_free(&query->snapshots);
    drl_free(query);
}

static drl_result match_within_stage(drl_query *query) {
    drl_world *world = query->columns.world;
    if (query->filter_count > 0) {
        return drl_fail(DRL_ERROR_CONFLICT,
                        "cannot begin a query with added, changed or removed terms in a system "
                        "that is not exclusive: give the terms to the system");
    }
    for (uint32_t i = 0; i < query->columns.readable_count; i++) {
        const drl_access access = i < query->columns.written_count ? DRL_WRITE : DRL_READ;
        if (!drl_task_may_access(world, query->columns.items[i].type, access)) {
            return DRL_ERROR_CONFLICT;
        }
    }
    drl_mutex_lock(&world->query_lock);
    const drl_result result = drl_query_match(query);
    drl_mutex_unlock(&world->query_lock);
    return result;
}

static drl_result open_pass(drl_query *query) {
    if (!query) {
        return drl_fail(DRL_ERROR_ARGUMENT, "cannot begin a query that is NULL");
    }
    if (query->columns.world->is_in_stage) {
        return match_within_stage(query);
    }
    if (query->filter_count > 0 && query->open_passes > 0) {
        return drl_fail(DRL_ERROR_CONFLICT, "a query with added, changed or removed terms cannot "
                                            "begin within its own pass");
    }
    const drl_result result = drl_query_match(query);
    if (result == DRL_OK) {
        query->open_passes++;
        drl_defer_begin(query->columns.world);
        for (uint32_t i = 0; i < query->columns.written_count; i++) {
            drl_pool_lend_all(query->columns.world, query->columns.items[i].pool);
        }
    }
    return result;
}

drl_span drl_query_begin(drl_query *query) {
    if (open_pass(query) != DRL_OK) {
        drl_log_failure();
        return (drl_span){0};
    }
    const uint32_t *records = query->records.items;
    return (drl_span){
        .record_words = drl_query_record_words(query),
        .next = records,
        .end = records ? records + query->records.count : NULL,
        .columns = &query->columns,
    };
}

drl_result drl_columns_close(drl_columns *columns) {
    drl_query *query = (drl_query *)columns;
    if (columns->world->is_in_stage) {
        return DRL_OK;
    }
    query->open_passes--;
    return drl_defer_end(columns->world);
}

void drl_columns_mark(const drl_columns *columns, drl_pool *pool, uint32_t row, uint32_t count) {
    drl_readers_mark(pool, row, count, columns);
}

#include "core/viewport/proxies/pathways.h"

#include "core/base/extension_table.h"
#include "core/base/saved_error.h"
#include "core/base/text.h"
#include "core/base/try.h"
#include "core/device/capabilities.h"
#include "core/viewport/proxies/changes.h"

#include <drawlane/log.h>

#include <stdio.h>

static drl_kind_state *kind_of(const drl_pathway_table *table, const drl_pathway *pathway) {
    return table->scene->kinds.items[pathway->desc.kind.id - 1];
}

/* Why the device cannot run the pathway, or NULL. The text may lie in the table's `reason`. */
static const char *obstacle(drl_pathway_table *table, const drl_pathway *pathway) {
    const drl_device *device = table->owner->device;
    const char *missing = drl_missing_capability(device, pathway->desc.needs);
    char *text = table->reason;
    if (pathway->desc.backend &&
        !drl_text_equal_any_case(pathway->desc.backend, device->backend->name)) {
        snprintf(text, DRL_MESSAGE_SIZE, "it belongs to the %s backend", pathway->desc.backend);
        return text;
    }
    if (missing) {
        snprintf(text, DRL_MESSAGE_SIZE, "the device has no %s", missing);
        return text;
    }
    return pathway->has_failed ? pathway->failure : NULL;
}

static void stop(drl_pathway *pathway) {
    if (pathway->desc.stop) {
        pathway->desc.stop(&pathway->context);
    }
    drl_free(pathway->context.state);
    pathway->context.state = NULL;
}

static drl_result start(drl_pathway_table *table, drl_pathway *pathway) {
    pathway->context = (drl_pathway_context){
        .device = table->owner->device,
        .assets = table->scene->context.assets,
        .proxies = &kind_of(table, pathway)->proxies,
        .state = drl_allocate(1, pathway->desc.state_size),
        .user = pathway->desc.user,
    };
    if (!pathway->context.state) {
        return DRL_ERROR_MEMORY;
    }
    const drl_result result = pathway->desc.start ? pathway->desc.start(&pathway->context) : DRL_OK;
    if (result != DRL_OK) {
        /* Running out of memory and losing the device are not the pathway's fault, so it is tried
         * again later. */
        pathway->has_failed = result != DRL_ERROR_MEMORY && !table->owner->device->is_lost;
        snprintf(pathway->failure, sizeof(pathway->failure), "it failed to start: %.480s",
                 drl_error_message());
        stop(pathway);
    }
    return result;
}

static void take(drl_kind_state *kind, drl_pathway *pathway) {
    if (kind->pathway) {
        stop(kind->pathway);
    }
    kind->pathway = pathway;
    drl_kind_resend_all(kind);
}

static int32_t rank_of(const drl_pathway_table *table, const drl_pathway *pathway) {
    const bool gives_way = pathway->desc.is_for_hardware && table->owner->device->is_software;
    return gives_way ? DRL_PRIORITY_PORTABLE + 1 : pathway->desc.priority;
}

static drl_pathway *best_for(drl_pathway_table *table, const drl_kind_state *kind) {
    if (kind->forced && !obstacle(table, kind->forced)) {
        return kind->forced;
    }
    drl_pathway *best = NULL;
    for (uint32_t i = 0; i < table->pathways.count; i++) {
        drl_pathway *pathway = table->pathways.items[i];
        if (pathway->desc.kind.id == kind->handle.id && !obstacle(table, pathway) &&
            (!best || rank_of(table, pathway) >= rank_of(table, best))) {
            best = pathway;
        }
    }
    return best;
}

static drl_result choose(drl_pathway_table *table, drl_kind_state *kind) {
    drl_saved_error earlier;
    drl_error_save(&earlier);
    for (drl_pathway *best = best_for(table, kind); best && best != kind->pathway;
         best = best_for(table, kind)) {
        const drl_result result = start(table, best);
        if (result == DRL_OK) {
            take(kind, best);
        } else if (best->has_failed) {
            drl_log(DRL_LOG_WARNING, "pathway %s gives way, as %s", best->desc.name, best->failure);
        } else {
            return result;
        }
    }
    kind->needs_choice = false;
    return drl_error_restore_if_ok(&earlier, DRL_OK);
}

drl_result drl_pathway_table_choose(drl_pathway_table *table) {
    for (uint32_t i = 0; i < table->scene->kinds.count; i++) {
        if (table->scene->kinds.items[i]->needs_choice) {
            DRL_TRY(choose(table, table->scene->kinds.items[i]));
        }
    }
    return DRL_OK;
}

void drl_pathway_table_stop(drl_pathway_table *table) {
    for (uint32_t i = 0; i < table->scene->kinds.count; i++) {
        drl_kind_state *kind = table->scene->kinds.items[i];
        take(kind, NULL);
        kind->needs_choice = true;
        kind->has_reported_no_pathway = false;
    }
    for (uint32_t i = 0; i < table->pathways.count; i++) {
        table->pathways.items[i]->has_failed = false;
    }
}

static drl_pathway *find(const drl_pathway_table *table, const char *name) {
    for (uint32_t i = 0; i < table->pathways.count; i++) {
        if (strcmp(table->pathways.items[i]->desc.name, name) == 0) {
            return table->pathways.items[i];
        }
    }
    return NULL;
}

static drl_result check_desc(const drl_pathway_table *table, const drl_pathway_desc *desc) {
    if (desc->kind.id == 0 || desc->kind.id > table->scene->kinds.count) {
        return drl_fail(DRL_ERROR_STALE, "pathway %s: its kind is none, or is not of this viewport",
                        desc->name);
    }
    if (desc->emit ? desc->draw || desc->prepare || desc->compute : !desc->draw) {
        return drl_fail(DRL_ERROR_ARGUMENT,
                        "pathway %s needs `draw`, or else `emit` with no `prepare` or `compute`",
                        desc->name);
    }
    if (desc->emit && desc->culls_itself) {
        return drl_fail(DRL_ERROR_ARGUMENT, "pathway %s cannot both `emit` and cull for itself",
                        desc->name);
    }
    return DRL_OK;
}

static void remove_pathway(drl_pathway_table *table, drl_pathway *pathway) {
    drl_kind_state *kind = kind_of(table, pathway);
    if (kind->pathway == pathway) {
        take(kind, NULL);
        kind->needs_choice = true;
    }
    kind->forced = kind->forced == pathway ? NULL : kind->forced;
    uint32_t kept_count = 0;
    for (uint32_t i = 0; i < table->pathways.count; i++) {
        if (table->pathways.items[i] != pathway) {
            table->pathways.items[kept_count++] = table->pathways.items[i];
        }
    }
    table->pathways.count = kept_count;
    drl_free(pathway);
}

static drl_result add_one(drl_pathway_table *table, drl_pathway_desc desc, bool is_from_template) {
    drl_pathway *namesake = find(table, desc.name);
    if (namesake && namesake->is_from_template == is_from_template) {
        return drl_fail(DRL_ERROR_CONFLICT, "there is already a pathway named %s", desc.name);
    }
    /* A pathway that was named outright is kept over one from a template, whichever came first. */
    if (namesake && is_from_template) {
        return DRL_OK;
    }
    DRL_TRY(drl_keep_name(&table->scene->context.texts, &desc.name));
    DRL_TRY(drl_keep_name(&table->scene->context.texts, &desc.backend));
    drl_pathway *pathway = DRL_ARRAY_RESERVE(&table->pathways, table->pathways.count + 1)
                               ? drl_allocate(1, sizeof(*pathway))
                               : NULL;
    if (!pathway) {
        return DRL_ERROR_MEMORY;
    }
    if (namesake) {
        remove_pathway(table, namesake);
    }
    *pathway = (drl_pathway){.desc = desc, .is_from_template = is_from_template};
    table->pathways.items[table->pathways.count++] = pathway;
    kind_of(table, pathway)->needs_choice = true;
    return DRL_OK;
}

static void expand_name(char name[DRL_MESSAGE_SIZE], const char *template, const char *backend) {
    const int before_star = (int)strcspn(template, "*");
    const bool has_star = template[before_star] == '*';
    snprintf(name, DRL_MESSAGE_SIZE, "%.*s%s%s", before_star, template, has_star ? backend : "",
             template + before_star + has_star);
}

static const drl_pathway_context *find_chosen(const drl_render_scene *scene, const char *name) {
    for (uint32_t i = 0; i < scene->kinds.count; i++) {
        const drl_pathway *pathway = scene->kinds.items[i]->pathway;
        if (pathway && strcmp(pathway->desc.name, name) == 0) {
            return &pathway->context;
        }
    }
    return NULL;
}

const drl_pathway_context *drl_chosen_pathway(const drl_render_scene *scene,
                                              const drl_device *device, const char *names) {
    const drl_pathway_context *found = NULL;
    for (const char *rest = names; *rest && !found;) {
        const size_t length = strcspn(rest, "|");
        char name[DRL_MESSAGE_SIZE];
        char expanded[DRL_MESSAGE_SIZE];
        snprintf(name, sizeof(name), "%.*s", (int)length, rest);
        expand_name(expanded, name, device->backend->name);
        found = find_chosen(scene, expanded);
        rest += length + (rest[length] == '|');
    }
    return found;
}

static bool repeats_a_name(const drl_device_owner *owner, uint32_t backend) {
    for (uint32_t i = 0; i < backend; i++) {
        if (strcmp(owner->backends.items[i].name, owner->backends.items[backend].name) == 0) {
            return true;
        }
    }
    return false;
}

drl_result drl_pathway_table_add(drl_pathway_table *table, const drl_pathway_desc *desc) {
    drl_pathway_desc own;
    DRL_TABLE_COPY(&own, desc);
    if (!own.name || !*own.name) {
        return drl_fail(DRL_ERROR_ARGUMENT, "a pathway needs a name");
    }
    DRL_TRY(check_desc(table, &own));
    const char *template = own.name;
    if (!strchr(template, '*')) {
        return add_one(table, own, false);
    }
    for (uint32_t i = 0; i < table->owner->backends.count; i++) {
        char name[DRL_MESSAGE_SIZE];
        own.backend = table->owner->backends.items[i].name;
        expand_name(name, template, own.backend);
        own.name = name;
        DRL_TRY(repeats_a_name(table->owner, i) ? DRL_OK : add_one(table, own, true));
    }
    return DRL_OK;
}

void drl_pathway_table_report_missing(const drl_pathway_table *table) {
    for (uint32_t i = 0; i < table->scene->kinds.count; i++) {
        drl_kind_state *kind = table->scene->kinds.items[i];
        if (!kind->pathway && kind->registry.used_count > 0 && !kind->has_reported_no_pathway) {
            kind->has_reported_no_pathway = true;
            drl_log(DRL_LOG_WARNING,
                    "no %s is drawn, as that kind has no pathway that can run on %s",
                    kind->desc.name, table->owner->device->backend->name);
        }
    }
}

void drl_pathway_table_free(drl_pathway_table *table) {
    for (uint32_t i = 0; i < table->pathways.count; i++) {
        drl_free(table->pathways.items[i]);
    }
    DRL_ARRAY_FREE(&table->pathways);
}

static drl_result fail_unknown(const drl_pathway_table *table, const char *name) {
    char known[DRL_MESSAGE_SIZE] = "";
    for (uint32_t i = 0; i < table->pathways.count; i++) {
        drl_text_append(known, sizeof(known), "%s%s", i ? ", " : "",
                        table->pathways.items[i]->desc.name);
    }
    return drl_fail(DRL_ERROR_NOT_FOUND, "there is no pathway \"%s\": choose from %s", name, known);
}

drl_result drl_pathway_table_force(drl_pathway_table *table, const char *name) {
    if (!name) {
        for (uint32_t i = 0; i < table->scene->kinds.count; i++) {
            table->scene->kinds.items[i]->forced = NULL;
            table->scene->kinds.items[i]->needs_choice = true;
        }
        return DRL_OK;
    }
    drl_pathway *pathway = find(table, name);
    if (!pathway) {
        return fail_unknown(table, name);
    }
    drl_kind_state *kind = kind_of(table, pathway);
    if (pathway != kind->pathway) {
        const drl_result result =
            obstacle(table, pathway) ? DRL_ERROR_UNSUPPORTED : start(table, pathway);
        if (result != DRL_OK) {
            const char *reason = obstacle(table, pathway);
            return reason
                       ? drl_fail(DRL_ERROR_UNSUPPORTED, "cannot use pathway %s: %s", name, reason)
                       : result;
        }
        take(kind, pathway);
    }
    kind->forced = pathway;
    return DRL_OK;
}

bool drl_pathway_table_describe(drl_pathway_table *table, uint32_t index, drl_pathway_info *info) {
    if (index >= table->pathways.count || drl_pathway_table_choose(table) != DRL_OK) {
        return false;
    }
    const drl_pathway *pathway = table->pathways.items[index];
    const drl_kind_state *kind = kind_of(table, pathway);
    *info = (drl_pathway_info){kind->desc.name, pathway->desc.name, DRL_PATHWAY_UNSUPPORTED,
                               obstacle(table, pathway)};
    const bool is_forced = kind->forced == kind->pathway;
    if (pathway == kind->pathway) {
        info->status = DRL_PATHWAY_CHOSEN;
        info->reason = is_forced ? "it is forced" : "it ranks highest of those that can run";
    } else if (!info->reason) {
        info->status = DRL_PATHWAY_AVAILABLE;
        info->reason = table->reason;
        snprintf(table->reason, DRL_MESSAGE_SIZE, "%s %s", kind->pathway->desc.name,
                 is_forced ? "is forced"
                 : pathway->desc.is_for_hardware && table->owner->device->is_software
                     ? "ranks higher on a software device"
                     : "ranks higher");
    }
    info->reason = drl_keep_reason(&table->scene->context.texts, info->reason, info->reason);
    return true;
}

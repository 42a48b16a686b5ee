#include "tests/core/ecs/fixture.h"

#include "core/base/text.h"

STORE_SUITE(events);

typedef struct ping {
    int32_t number;
} ping;
DRL_EVENT_DEFINE(ping);

static drl_listener listen(drl_listener_function *call, void *user) {
    return drl_listener_add(
        world, &(drl_listener_desc){.type = DRL_TYPE(ping), .call = call, .user = user});
}

static void add_up(const drl_event *event, void *user) {
    *(int *)user += drl_event_read(event, ping)->number;
}

Test(events, emitting_is_at_once_and_sending_is_queued) {
    int sum = 0;
    listen(add_up, &sum);
    assert_ok(drl_send(world, ping, &(ping){10}));
    assert_ok(drl_emit(world, ping, &(ping){1}));
    cr_assert_eq(sum, 1);
    assert_ok(drl_events_deliver(world));
    assert_ok(drl_events_deliver(world));
    cr_assert_eq(sum, 11);
}

static void send_next(drl_span *span, const drl_tick *tick) {
    (void)span;
    drl_send(tick->world, ping, &(ping){(int32_t)tick->count});
}

static int32_t read_count;

static void read_in_order(drl_span *span, const drl_tick *tick) {
    (void)span;
    uint32_t count = 0;
    const ping *pings = drl_inbox_take(tick->user, ping, &count);
    for (uint32_t i = 0; i < count; i++) {
        cr_assert_eq(pings[i].number, read_count++);
    }
}

Test(events, sent_at_240_hz_and_read_at_30_each_is_read_once) {
    drl_world_set_fixed_step(world, 1.0 / 30, 4);
    drl_system_add(world, &(drl_system_desc){.phase = DRL_PHASE_INPUT, .run = send_next});
    drl_system_add(world, &(drl_system_desc){.phase = DRL_PHASE_FIXED_UPDATE,
                                             .run = read_in_order,
                                             .user = drl_inbox_create(world, DRL_TYPE(ping))});
    for (int frame = 0; frame < 240; frame++) {
        assert_ok(drl_world_advance(world, 1.0 / 240));
    }
    cr_assert_eq(drl_world_loop(world)->step_count, 30);
    cr_assert_eq(read_count, 240);
}

static void flood_and_leave(const drl_event *event, void *user) {
    for (int i = 0; i < 1000; i++) {
        drl_send(event->world, ping, &(ping){1});
        listen(add_up, user);
    }
    assert_ok(drl_listener_remove(event->world, event->listener));
    cr_assert_eq(drl_event_read(event, ping)->number, 5000);
}

Test(events, a_listener_may_send_add_and_unsubscribe_with_no_other_skipped) {
    int late_sum = 0;
    int sum = 0;
    const drl_listener flooder = listen(flood_and_leave, &late_sum);
    listen(add_up, &sum);
    drl_send(world, ping, &(ping){5000});
    assert_ok(drl_events_deliver(world));
    cr_assert(sum == 5000 && late_sum == 0);
    assert_ok(drl_events_deliver(world));
    cr_assert(sum == 6000 && late_sum == 1000 * 1000);
    cr_assert_eq(drl_listener_remove(world, flooder), DRL_ERROR_STALE);
}

Test(events, a_listener_ends_with_its_owner) {
    int sum = 0;
    drl_listener_desc desc = {.type = DRL_TYPE(ping), .call = add_up, .user = &sum};
    uint32_t highest_slot = 0;
    for (int i = 0; i < 1000; i++) {
        desc.owner = drl_create(world);
        const drl_listener listener = drl_listener_add(world, &desc);
        highest_slot = listener.index > highest_slot ? listener.index : highest_slot;
        assert_ok(i < 999 ? drl_destroy(world, desc.owner) : DRL_OK);
    }
    drl_emit(world, ping, &(ping){1});
    cr_assert_eq(sum, 1);
    cr_assert_lt(highest_slot, 32, "ended listeners do not pile up");
}

static char story[128];

static void tell(const drl_event *event, void *user) {
    drl_text_append(story, sizeof(story), "%s%d ", (const char *)user,
                    drl_event_read(event, score)->points);
    cr_assert(drl_has(event->world, event->entity, score));
    cr_assert_null(drl_event_read(event, ping));
}

static void observe(drl_trigger on, char *sign) {
    drl_listener_add(
        world, &(drl_listener_desc){.type = DRL_TYPE(score), .on = on, .call = tell, .user = sign});
}

Test(events, observers_hear_of_adding_changing_and_removing) {
    const drl_entity old = create_scored(1);
    observe(DRL_ON_ADDED, "+");
    observe(DRL_ON_CHANGED, "~");
    observe(DRL_ON_REMOVED, "-");
    drl_events_deliver(world);
    drl_edit(world, old, score)->points = 2;
    drl_edit(world, old, score)->points = 3;
    drl_events_deliver(world);
    drl_remove(world, create_scored(4), score);
    drl_destroy(world, create_scored(5));
    drl_events_deliver(world);
    drl_world_destroy(world);
    world = NULL;
    cr_assert_str_eq(story, "~3 +4 -4 +5 -5 -3 ");
}

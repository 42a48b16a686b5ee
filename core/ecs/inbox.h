#ifndef DRL_ECS_INBOX_H
#define DRL_ECS_INBOX_H

#include "core/ecs/events.h"

/* Gives the event to every inbox of the channel, or to none. */
bool drl_inboxes_post(drl_channel *channel, const void *event);

#endif

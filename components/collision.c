#include <drawlane/collision.h>

DRL_EVENT_DEFINE(drl_collision);

#include "components/physics/library.h"

#include "core/base/message.h"

#include <drawlane/log.h>

#include <ode/ode.h>
#include <pthread.h>
#include <stdio.h>

_Static_assert(sizeof(dReal) == sizeof(double), "drawlane-physics needs ODE in double precision");

static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
static uint32_t user_count;

/* Those of a program that also uses ODE itself, to give back. */
static dMessageFunction *earlier_message_handler;
static dMessageFunction *earlier_error_handler;
static dMessageFunction *earlier_debug_handler;

__attribute__((format(printf, 2, 0))) static void log_message(int number, const char *format,
                                                              va_list arguments) {
    char text[DRL_MESSAGE_SIZE];
    vsnprintf(text, sizeof(text), format, arguments);
    drl_log(DRL_LOG_ERROR, "ODE says (%d): %s", number, text);
}

void drl_ode_lock(void) {
    pthread_mutex_lock(&lock);
    /* For builds of ODE that keep their caches by thread. */
    dAllocateODEDataForThread((unsigned)dAllocateMaskAll);
}

void drl_ode_unlock(void) {
    pthread_mutex_unlock(&lock);
}

static bool start(void) {
    if (!dInitODE2(0)) {
        return false;
    }
    earlier_message_handler = dGetMessageHandler();
    earlier_error_handler = dGetErrorHandler();
    earlier_debug_handler = dGetDebugHandler();
    dSetMessageHandler(log_message);
    dSetErrorHandler(log_message);
    dSetDebugHandler(log_message);
    return true;
}

drl_result drl_ode_open(void) {
    pthread_mutex_lock(&lock);
    const bool is_open = user_count > 0 || start();
    user_count += is_open;
    pthread_mutex_unlock(&lock);
    return is_open ? DRL_OK
                   : drl_fail(DRL_ERROR_UNSUPPORTED, "cannot start physics: ODE did not start");
}

void drl_ode_close(void) {
    pthread_mutex_lock(&lock);
    if (--user_count == 0) {
        dCloseODE();
        dSetMessageHandler(earlier_message_handler);
        dSetErrorHandler(earlier_error_handler);
        dSetDebugHandler(earlier_debug_handler);
    }
    pthread_mutex_unlock(&lock);
}

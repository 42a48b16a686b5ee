/* A display of the test's own, 320 by 240, which DISPLAY then names. */
#ifndef TESTS_SUPPORT_X_SERVER_H
#define TESTS_SUPPORT_X_SERVER_H

void test_x_server_start(void);

/* Does nothing if it has not started. */
void test_x_server_stop(void);

#endif

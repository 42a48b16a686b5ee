/* Keeps what the library logs, for tests to look at. */
#ifndef TESTS_SUPPORT_LOG_H
#define TESTS_SUPPORT_LOG_H

/* Starts, or starts again with nothing kept. */
void test_log_capture(void);

/* How many warnings and errors contain `text`. "" counts them all. */
int test_log_count(const char *text);

/* The last warning or error, or "". */
const char *test_log_last(void);

#endif

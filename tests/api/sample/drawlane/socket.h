#pragma once

int drl_socket_test(void);

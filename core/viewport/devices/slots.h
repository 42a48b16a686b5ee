/* What the files behind checks.h share. */
#ifndef DRL_DEVICES_SLOTS_H
#define DRL_DEVICES_SLOTS_H

#include "core/viewport/devices/checks.h"

const drl_slot *drl_slot_find(const drl_slot_table *table, uint32_t index, uint32_t generation);

/* For the uses that streamed bytes cannot be put to. */
drl_result drl_check_whole_buffer(const drl_packet_checks *checks, drl_buffer buffer,
                                  const char *what);
drl_result drl_check_slice(const drl_packet_checks *checks, drl_slice slice, uint64_t size,
                           const char *what);

void drl_streams_expire(drl_packet_checks *checks);

#endif

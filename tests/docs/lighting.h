extern drl_entity air, sun, lamp, room;

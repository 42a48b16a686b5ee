extern vec3s eye, aim, kick, blast;
extern drl_entity player;
void play_thud(void *user, vec3s point);
extern drl_entity door, wheel, cart;
extern const float *heights;
extern bool wants_to_jump;

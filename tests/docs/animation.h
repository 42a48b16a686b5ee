extern drl_mesh mesh;
extern float speed;
void play_footstep(drl_entity walker);

typedef vec3s position;
typedef vec3s velocity;
DRL_COMPONENT_DECLARE(position);
DRL_COMPONENT_DECLARE(velocity);

extern drl_mesh mesh;
extern drl_texture halo;
extern drl_entity rocket;
extern vec3s muzzle;
extern drl_entity score;
extern drl_entity caption;
extern drl_entity hero;
extern char buffer[32];
extern drl_entity camera;

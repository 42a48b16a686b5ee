extern drl_entity camera, rocket;
extern vec3s impact;
extern drl_sound_clip boom, click;

extern uint32_t count;
extern const vec3s *positions;
extern drl_entity hero, camera, label, arm, shoulder, elbow, sword, fire;
extern drl_texture atlas, spark;
extern drl_mesh mesh;
extern drl_mesh_part parts[2];

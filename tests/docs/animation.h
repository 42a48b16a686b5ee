extern drl_mesh mesh;

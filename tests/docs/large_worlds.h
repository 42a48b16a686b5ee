extern drl_model model;

enum {
    FIRE
};
extern drl_entity ship;

extern drl_model castle;
extern drl_model shoe;
void show_bar(float progress);
extern const uint8_t *blocks;

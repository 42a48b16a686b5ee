extern drl_model castle;
void show_bar(float progress);

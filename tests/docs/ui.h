extern float volume;

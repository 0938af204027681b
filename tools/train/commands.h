#pragma once

int selfplay_main(int count, char **arguments);
int rescore_main(int count, char **arguments);
int fit_main(int count, char **arguments);
int distil_main(int count, char **arguments);
int tune_main(int count, char **arguments);
int info_main(int count, char **arguments);

/* What the fragments on every page may take for granted. PAGE.h adds to it for PAGE.md. */
#include <drawlane/audio.h>
#include <drawlane/drawlane.h>
#include <drawlane/physics.h>

#include <assert.h>
#include <stdio.h>

extern drl_app *app;
extern drl_world *world;
extern drl_assets *assets;
extern drl_viewport *viewport;
extern drl_entity entity;

/* Box3D with its default settings, and four substeps. */
#include "tests/bench/physics/engine.h"

#include <box3d/box3d.h>

enum {
    SUBSTEPS = 4
};

static b3WorldId world;
static b3BodyId last_box;

bool engine_start(void) {
    b3WorldDef definition = b3DefaultWorldDef();
    definition.gravity = (b3Vec3){0, -ENGINE_GRAVITY, 0};
    world = b3CreateWorld(&definition);
    return true;
}

void engine_add_box(float x, float y, float z, float width, bool is_dynamic) {
    b3BodyDef body = b3DefaultBodyDef();
    body.type = is_dynamic ? b3_dynamicBody : b3_staticBody;
    body.position = (b3Pos){x, y, z};
    last_box = b3CreateBody(world, &body);

    b3ShapeDef shape = b3DefaultShapeDef();
    shape.density = 1 / (width * width);
    shape.baseMaterial.friction = ENGINE_FRICTION;
    const b3BoxHull hull = b3MakeBoxHull(width / 2, 0.5f, width / 2);
    b3CreateHullShape(last_box, &shape, &hull.base);
}

void engine_step(void) {
    b3World_Step(world, ENGINE_STEP_SECONDS, SUBSTEPS);
}

float engine_last_box_height(void) {
    return b3Body_GetPosition(last_box).y;
}

bool engine_cast_down(float x, float y, float z, float distance) {
    const b3Pos origin = {x, y, z};
    const b3Vec3 translation = {0, -distance, 0};
    return b3World_CastRayClosest(world, origin, translation, b3DefaultQueryFilter()).hit;
}

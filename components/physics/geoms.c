#include "components/physics/geoms.h"

void drl_geoms_create(drl_geoms *geoms) {
    for (int side = 0; side < 2; side++) {
        geoms->spheres[side] = dCreateSphere(NULL, 1);
        geoms->boxes[side] = dCreateBox(NULL, 1, 1, 1);
        geoms->capsules[side] = dCreateCapsule(NULL, 1, 1);
    }
    geoms->ray = dCreateRay(NULL, 1);
    dGeomRaySetClosestHit(geoms->ray, 1);
    dGeomRaySetBackfaceCull(geoms->ray, 1);
}

void drl_geoms_destroy(drl_geoms *geoms) {
    for (int side = 0; side < 2; side++) {
        dGeomDestroy(geoms->spheres[side]);
        dGeomDestroy(geoms->boxes[side]);
        dGeomDestroy(geoms->capsules[side]);
    }
    dGeomDestroy(geoms->ray);
}

static dGeomID dress(const drl_geoms *geoms, const drl_shape *shape, int side) {
    const drl_dvec half = shape->half_size;
    drl_dquat rotation = shape->pose.rotation;
    dGeomID geom = shape->geoms.sides[side];
    if (shape->collider.shape == DRL_COLLIDER_SPHERE) {
        geom = geoms->spheres[side];
        dGeomSphereSetRadius(geom, half.x);
    } else if (shape->collider.shape == DRL_COLLIDER_BOX) {
        geom = geoms->boxes[side];
        dGeomBoxSetLengths(geom, 2 * half.x, 2 * half.y, 2 * half.z);
    } else if (shape->collider.shape == DRL_COLLIDER_CAPSULE) {
        geom = geoms->capsules[side];
        dGeomCapsuleSetParams(geom, half.x, 2 * (half.y - half.x));
        /* ODE's capsules lie along Z. */
        rotation = drl_dquat_mul(rotation, (drl_dquat){drl_dvec_make(M_SQRT1_2, 0, 0), M_SQRT1_2});
    }
    const drl_dvec position = shape->pose.position;
    dGeomSetPosition(geom, position.x, position.y, position.z);
    dGeomSetQuaternion(
        geom, (const dQuaternion){rotation.w, rotation.axis.x, rotation.axis.y, rotation.axis.z});
    return geom;
}

/* False for the nonsense that ODE gives for some shapes that lie exactly within each other. */
static bool read_point(const dContactGeom *contact, drl_contact_point *point) {
    const drl_dvec normal =
        drl_dvec_make(contact->normal[0], contact->normal[1], contact->normal[2]);
    const double length = drl_dvec_length(normal);
    const double far = 16 * DRL_MAX_COORDINATE;
    *point = (drl_contact_point){
        .position = drl_dvec_make(contact->pos[0], contact->pos[1], contact->pos[2]),
        .normal = drl_dvec_scale(normal, 1 / length),
        .depth = contact->depth,
    };
    return drl_is_between(length, 1e-6, 1e6) && drl_is_between(point->depth, 0, far) &&
           drl_dvec_is_within(point->position, far);
}

static uint32_t collide(const drl_geoms *geoms, const drl_shape *first, const drl_shape *second,
                        drl_contact_point *points, uint32_t capacity) {
    dContactGeom contacts[DRL_MAX_PAIR_POINTS];
    const int found = dCollide(dress(geoms, first, 0), dress(geoms, second, 1), (int)capacity,
                               contacts, sizeof(*contacts));
    uint32_t count = 0;
    for (int i = 0; i < found; i++) {
        count += read_point(&contacts[i], &points[count]);
    }
    return count;
}

/* The sphere at one end, which is -1 or 1. */
static drl_shape cap_of(const drl_shape *capsule, int end) {
    const drl_dvec half = capsule->half_size;
    const drl_dvec axis = drl_dquat_rotate(capsule->pose.rotation, drl_dvec_unit(1));
    drl_shape cap = *capsule;
    cap.collider.shape = DRL_COLLIDER_SPHERE;
    cap.pose.position = drl_dvec_add_scaled(cap.pose.position, axis, end * (half.y - half.x));
    return cap;
}

/* ODE gives a capsule on a box one point, on which it would rock for ever. Its ends give two. */
static uint32_t collide_capsule_and_box(const drl_geoms *geoms, const drl_shape *capsule,
                                        const drl_shape *box, drl_contact_point *points) {
    uint32_t count = collide(geoms, capsule, box, points, 1);
    /* Once its axis is in the box, ODE's normal is rounding noise. The box around it has a true
     * one. */
    if (count > 0 && points[0].depth > capsule->half_size.x * (1 - 1e-6)) {
        drl_shape around = *capsule;
        around.collider.shape = DRL_COLLIDER_BOX;
        return collide(geoms, &around, box, points, DRL_MAX_PAIR_POINTS);
    }
    for (int end = -1; end <= 1 && count > 0; end += 2) {
        const drl_shape cap = cap_of(capsule, end);
        count += collide(geoms, &cap, box, &points[count], 1);
    }
    return count;
}

/* ODE gives the nearest point of each triangle, but its face's normal even at an edge. */
static uint32_t collide_mesh_and_sphere(const drl_geoms *geoms, const drl_shape *mesh,
                                        const drl_shape *sphere, drl_contact_point *points) {
    const uint32_t count = collide(geoms, mesh, sphere, points, DRL_MAX_PAIR_POINTS);
    const double radius = sphere->half_size.x;
    for (uint32_t i = 0; i < count; i++) {
        const drl_dvec outwards = drl_dvec_sub(points[i].position, sphere->pose.position);
        const double distance = drl_dvec_length(outwards);
        if (distance > radius * 1e-4) {
            points[i].normal = drl_dvec_scale(outwards, 1 / distance);
            points[i].depth = fmax(0, radius - distance);
        }
    }
    return count;
}

/* The major shape is not before the minor one in drl_collider_shape. */
static uint32_t collide_in_order(const drl_geoms *geoms, const drl_shape *major,
                                 const drl_shape *minor, drl_contact_point *points) {
    if (major->collider.shape == DRL_COLLIDER_CAPSULE &&
        minor->collider.shape == DRL_COLLIDER_BOX) {
        return collide_capsule_and_box(geoms, major, minor, points);
    }
    if (major->collider.shape == DRL_COLLIDER_MESH &&
        minor->collider.shape == DRL_COLLIDER_SPHERE) {
        return collide_mesh_and_sphere(geoms, major, minor, points);
    }
    return collide(geoms, major, minor, points, DRL_MAX_PAIR_POINTS);
}

uint32_t drl_geoms_collide(const drl_geoms *geoms, const drl_shape *first, const drl_shape *second,
                           drl_contact_point points[DRL_MAX_PAIR_POINTS]) {
    const bool is_swapped = first->collider.shape < second->collider.shape;
    const drl_shape *major = is_swapped ? second : first;
    const drl_shape *minor = is_swapped ? first : second;
    const uint32_t count = collide_in_order(geoms, major, minor, points);
    for (uint32_t i = 0; i < count && is_swapped; i++) {
        points[i].normal = drl_dvec_scale(points[i].normal, -1);
    }
    return count;
}

static bool contains(dGeomID geom, drl_collider_shape shape, drl_dvec point) {
    switch (shape) {
    case DRL_COLLIDER_SPHERE:
        return dGeomSpherePointDepth(geom, point.x, point.y, point.z) > 0;
    case DRL_COLLIDER_BOX:
        return dGeomBoxPointDepth(geom, point.x, point.y, point.z) > 0;
    case DRL_COLLIDER_CAPSULE:
        return dGeomCapsulePointDepth(geom, point.x, point.y, point.z) > 0;
    default:
        return false;
    }
}

bool drl_geoms_cast(const drl_geoms *geoms, const drl_shape *shape, drl_dvec origin,
                    drl_dvec direction, double length, drl_contact_point *hit) {
    /* From just behind, so that a ray that starts on a surface hits it only if it goes in. */
    const double lead = 1e-8;
    const drl_dvec start = drl_dvec_add_scaled(origin, direction, -lead);
    dGeomID geom = dress(geoms, shape, 0);
    if (contains(geom, shape->collider.shape, start)) {
        return false;
    }
    dGeomRaySet(geoms->ray, start.x, start.y, start.z, direction.x, direction.y, direction.z);
    dGeomRaySetLength(geoms->ray, length + lead);
    dContactGeom contact;
    if (dCollide(geoms->ray, geom, 1, &contact, sizeof(contact)) == 0 ||
        !read_point(&contact, hit)) {
        return false;
    }
    hit->depth = fmax(0, hit->depth - lead);
    if (drl_dvec_dot(hit->normal, direction) > 0) {
        hit->normal = drl_dvec_scale(hit->normal, -1);
    }
    return true;
}

// Conversions between the add-on's vectors and Bullet's.
#ifndef DRL_PHYSICS_BULLET_CONVERSIONS_HPP
#define DRL_PHYSICS_BULLET_CONVERSIONS_HPP

#include "components/physics/engine.h"

#include <LinearMath/btTransform.h>

static_assert(sizeof(btScalar) == sizeof(double), "physics needs Bullet in double precision");

inline btVector3 to_bullet(const drl_dvec &vector) {
    return {vector.raw[0], vector.raw[1], vector.raw[2]};
}

inline drl_dvec from_bullet(const btVector3 &vector) {
    return {{vector.x(), vector.y(), vector.z()}};
}

inline btMatrix3x3 matrix_of_rows(const drl_dvec *rows) {
    return {to_bullet(rows[0]), to_bullet(rows[1]), to_bullet(rows[2])};
}

#endif

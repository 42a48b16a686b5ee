// Turns a solver's job into the bodies and rows of Bullet's impulse solver.
#ifndef DRL_PHYSICS_BULLET_ROWS_HPP
#define DRL_PHYSICS_BULLET_ROWS_HPP

#include "components/physics/bullet/conversions.hpp"

#include <BulletDynamics/ConstraintSolver/btSolverConstraint.h>
#include <BulletDynamics/Dynamics/btRigidBody.h>

// Bullet skips a row whose push is exactly zero, and this keeps the row in.
const double next_to_nothing = 1e-30;

// A manifold's rows lie together: one for each point, two for friction, and one for twisting
// friction if there are several points.
struct manifold_rows {
    int first;
    int point_count;
    double friction;
    double radius; // the mean distance of the points from their centre
};

inline int friction_row_count(const manifold_rows &manifold) {
    return manifold.point_count > 1 ? 3 : 2;
}

struct body_frame {
    btVector3 center;
    btMatrix3x3 inverse_inertia;
};

struct row_set {
    btRigidBody gyroscope{1, nullptr, nullptr};
    btAlignedObjectArray<btSolverBody> bodies;
    btAlignedObjectArray<body_frame> frames;
    btConstraintArray rows; // those of the joints come first
    btAlignedObjectArray<manifold_rows> manifolds;
    const drl_solver_job *job = nullptr;
    double slice_seconds = 0;

    btVector3 gyroscopic_spin(const drl_solver_body &given, const btMatrix3x3 &basis) {
        const btVector3 inverse = to_bullet(given.inverse_moments);
        if (inverse[inverse.maxAxis()] <= 1.001 * inverse[inverse.minAxis()]) {
            return {0, 0, 0};
        }
        gyroscope.setWorldTransform(btTransform(basis));
        gyroscope.setInvInertiaDiagLocal(inverse);
        gyroscope.setAngularVelocity(to_bullet(given.spin));
        const btVector3 spin = to_bullet(given.spin);
        const btVector3 turned =
            spin + gyroscope.computeGyroscopicImpulseImplicit_Body(job->seconds);
        // The implicit step loses angular momentum, which is put back.
        const double momentum = (turned * basis / inverse).length();
        return momentum > 0 ? turned * ((spin * basis / inverse).length() / momentum) - spin
                            : btVector3(0, 0, 0);
    }

    void add_body(const drl_solver_body &given) {
        const drl_dquat &turn = given.pose.rotation;
        const btMatrix3x3 basis(
            btQuaternion(turn.axis.raw[0], turn.axis.raw[1], turn.axis.raw[2], turn.w));
        frames.push_back({to_bullet(given.pose.position),
                          basis.scaled(to_bullet(given.inverse_moments)) * basis.transpose()});
        btSolverBody &body = bodies.expandNonInitializing();
        body.m_deltaLinearVelocity.setZero();
        body.m_deltaAngularVelocity.setZero();
        body.m_pushVelocity.setZero();
        body.m_turnVelocity.setZero();
        body.m_linearFactor.setValue(1, 1, 1);
        body.m_angularFactor.setValue(1, 1, 1);
        body.m_invMass = body.m_linearFactor * given.inverse_mass;
        body.m_linearVelocity = to_bullet(given.velocity);
        body.m_angularVelocity = to_bullet(given.spin) + gyroscopic_spin(given, basis);
        // Bullet only asks whether this is null, to skip the bodies that nothing can move.
        body.m_originalBody = given.inverse_mass > 0 ? &gyroscope : nullptr;
    }

    btSolverConstraint &add_row(const uint32_t *pair, const btVector3 &linear,
                                const btVector3 &first_angular, const btVector3 &second_angular,
                                double speed, double force) {
        btSolverConstraint &row = rows.expandNonInitializing();
        row.m_solverBodyIdA = static_cast<int>(pair[0]);
        row.m_solverBodyIdB = static_cast<int>(pair[1]);
        const btSolverBody &first = bodies[row.m_solverBodyIdA];
        const btSolverBody &second = bodies[row.m_solverBodyIdB];
        row.m_contactNormal1 = linear;
        row.m_contactNormal2 = -linear;
        row.m_relpos1CrossNormal = first_angular;
        row.m_relpos2CrossNormal = second_angular;
        row.m_angularComponentA = frames[row.m_solverBodyIdA].inverse_inertia * first_angular;
        row.m_angularComponentB = frames[row.m_solverBodyIdB].inverse_inertia * second_angular;
        const double response = linear.length2() * (first.m_invMass.x() + second.m_invMass.x()) +
                                first_angular.dot(row.m_angularComponentA) +
                                second_angular.dot(row.m_angularComponentB);
        row.m_jacDiagABInv = response > 0 ? 1 / response : next_to_nothing;
        aim(row, speed);
        row.m_cfm = 0;
        row.m_lowerLimit = 0;
        row.m_appliedImpulse = force * slice_seconds;
        row.m_appliedPushImpulse = 0;
        return row;
    }

    btSolverConstraint &add_row_at(const uint32_t *pair, const btVector3 &position,
                                   const btVector3 &direction, double speed, double force) {
        return add_row(
            pair, direction, (position - frames[static_cast<int>(pair[0])].center).cross(direction),
            direction.cross(position - frames[static_cast<int>(pair[1])].center), speed, force);
    }

    void add_joint_row(drl_joint_row &given) {
        btSolverConstraint &row =
            add_row(given.bodies, to_bullet(given.linear), to_bullet(given.angular[0]),
                    to_bullet(given.angular[1]), given.speed,
                    btClamped(given.force, given.least_force, given.greatest_force));
        row.m_lowerLimit = given.least_force * slice_seconds;
        row.m_upperLimit = given.greatest_force * slice_seconds;
        row.m_rhsPenetration = given.push_speed * row.m_jacDiagABInv - next_to_nothing;
        given.mean_force = 0;
    }

    // A point of a turning platform moves along a chord in one step, and not along its tangent. A
    // load that followed the tangent would spiral outwards.
    btVector3 chord_velocity(uint32_t index, const btVector3 &point) const {
        const drl_solver_body &body = job->bodies[index];
        const btVector3 spin = to_bullet(body.spin);
        const btVector3 arm = point - to_bullet(body.pose.position);
        return body.inverse_mass > 0 ? btVector3(0, 0, 0)
                                     : spin.cross(spin.cross(arm)) * (job->seconds / 2);
    }

    void add_manifold(drl_manifold &given) {
        manifold_rows added = {rows.size(), static_cast<int>(given.point_count), given.friction, 0};
        const btVector3 normal = to_bullet(given.normal);
        const btVector3 tangent = to_bullet(given.tangent);
        const btVector3 center = to_bullet(given.center);
        for (const drl_contact_point *point = given.points;
             point < given.points + given.point_count; point++) {
            btSolverConstraint &row = add_row_at(given.bodies, to_bullet(point->position), normal,
                                                 point->least_speed, point->force);
            row.m_rhsPenetration = point->least_push_speed * row.m_jacDiagABInv - next_to_nothing;
            added.radius += center.distance(to_bullet(point->position)) / given.point_count;
        }
        const btVector3 slip =
            chord_velocity(given.bodies[1], center) - chord_velocity(given.bodies[0], center);
        const btVector3 axes[] = {tangent, tangent.cross(normal)};
        for (const btVector3 &axis : axes) {
            add_row_at(given.bodies, center, axis, axis.dot(slip),
                       axis.dot(to_bullet(given.friction_force)));
        }
        if (friction_row_count(added) > 2) {
            add_row(given.bodies, btVector3(0, 0, 0), normal, -normal, 0, given.friction_torque);
        }
        given.has_pushed = false;
        manifolds.push_back(added);
    }

    btSolverBody &first_of(const btSolverConstraint &row) {
        return bodies[row.m_solverBodyIdA];
    }

    btSolverBody &second_of(const btSolverConstraint &row) {
        return bodies[row.m_solverBodyIdB];
    }

    double first_speed_of(const btSolverConstraint &row) {
        return row.m_contactNormal1.dot(first_of(row).m_linearVelocity -
                                        second_of(row).m_linearVelocity) +
               row.m_relpos1CrossNormal.dot(first_of(row).m_angularVelocity) +
               row.m_relpos2CrossNormal.dot(second_of(row).m_angularVelocity);
    }

    double speed_of(const btSolverConstraint &row) {
        return first_speed_of(row) +
               row.m_contactNormal1.dot(first_of(row).m_deltaLinearVelocity -
                                        second_of(row).m_deltaLinearVelocity) +
               row.m_relpos1CrossNormal.dot(first_of(row).m_deltaAngularVelocity) +
               row.m_relpos2CrossNormal.dot(second_of(row).m_deltaAngularVelocity);
    }

    // Sets the speed that the row is solved for.
    void aim(btSolverConstraint &row, double speed) {
        row.m_rhs = (speed - first_speed_of(row)) * row.m_jacDiagABInv;
    }

    void load(const drl_solver_job *given) {
        job = given;
        slice_seconds = job->seconds / job->slice_count;
        bodies.resizeNoInitialize(0);
        frames.resizeNoInitialize(0);
        rows.resizeNoInitialize(0);
        manifolds.resizeNoInitialize(0);
        for (uint32_t i = 0; i < job->body_count; i++) {
            add_body(job->bodies[i]);
        }
        for (uint32_t i = 0; i < job->row_count; i++) {
            add_joint_row(*job->rows[i]);
        }
        for (uint32_t i = 0; i < job->manifold_count; i++) {
            add_manifold(*job->manifolds[i]);
        }
    }
};

#endif

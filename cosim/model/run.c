/* The fast run, with nothing following it. */
#include "model/fast.h"

INLINE bool follower_admits(struct follower *follower, const struct decoded *i)
{
    (void)follower, (void)i;
    return true;
}

INLINE void follow_start(struct cpu *c)
{
    (void)c;
}

INLINE void follow_stop(struct cpu *c)
{
    (void)c;
}

INLINE void follow_skip(struct cpu *c)
{
    (void)c;
}

INLINE void follow_jump(struct cpu *c, enum isa_op op, const struct decoded *from)
{
    (void)c, (void)op, (void)from;
}

INLINE void follow_step(struct follower *follower, const struct record *record)
{
    (void)follower, (void)record;
}

enum model_stop model_run(struct model *model, uint64_t count)
{
    return run_followed(model, NULL, count);
}

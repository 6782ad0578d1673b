/* The node loops of nodes.h, written once for every width of vector.
 *
 * The including file defines LANES, the types Floats, Words and Mask with their few functions, and
 * NODE_LOOPS. All else is +, -, *, / and the square root, which IEEE 754 fixes to the last bit.
 */

enum { EROSION_ROUNDS = 3 };

/* The share of a step's excess that slides in one round: two moves of an eighth of what is left, as
 * each of the two nodes makes in Chrono. */
#define EROSION_RATE (7.0F / 32.0F)

#define OPEN_SKY 1e3F /* m of room above a node without a wheel */
#define LN_2 0.69314718F

typedef struct Vector {
    Floats x, y, z;
} Vector;

static const float places[TILE_SIDE] = {0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15};

LANE_FUNCTION Mask lanes_of(RowBits nodes, int first)
{
    return bits_mask((unsigned)nodes >> (unsigned)first);
}

/* Whether the lanes from `first` on hold any of the strip's nodes. A whole strip is not worth asking. */
LANE_FUNCTION bool takes_part(const Strip *strip, int first)
{
    return (int)LANES == TILE_SIDE || ((unsigned)strip->nodes >> (unsigned)first) % (1U << LANES);
}

LANE_FUNCTION Floats only(Mask mask, Floats values)
{
    return choose(mask, values, all(0));
}

LANE_FUNCTION void store_where(Mask mask, float *to, Floats values)
{
    store(to, choose(mask, values, load(to)));
}

LANE_FUNCTION Floats dot(Vector a, Vector b)
{
    return a.x * b.x + a.y * b.y + a.z * b.z;
}

LANE_FUNCTION Vector cross(Vector a, Vector b)
{
    return (Vector){a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x};
}

LANE_FUNCTION Vector scaled(Vector a, Floats s)
{
    return (Vector){a.x * s, a.y * s, a.z * s};
}

LANE_FUNCTION Vector add_scaled(Vector a, Vector b, Floats s)
{
    return (Vector){a.x + b.x * s, a.y + b.y * s, a.z + b.z * s};
}

/* Of a positive number, as 2^k · m with m near 1, and ln m = 2 atanh((m - 1) / (m + 1)). */
LANE_FUNCTION Floats logarithm(Floats value)
{
    const uint32_t one = 0x3F800000U;
    const uint32_t root_half = 0x3F3504F3U;
    const Words shifted = as_words(value) + (one - root_half);
    const Floats k = as_floats(shifted >> 23U | 0x4B000000U) - (0x1p23F + 127.0F);
    const Floats m = as_floats((shifted & 0x7FFFFFU) + root_half);
    const Floats t = (m - 1.0F) / (m + 1.0F);
    const Floats t2 = t * t;
    return k * LN_2 + t * (2.0F + t2 * (2.0F / 3 + t2 * (2.0F / 5 + t2 * (2.0F / 7))));
}

/* As 2^k · e^r with r near 0, where Taylor's series is good to 2e-7. */
LANE_FUNCTION Floats exponential(Floats value)
{
    const float rounder = 0x1.8p23F;
    const Floats held = most(value, all(-40));
    const Floats k = held * (1.0F / LN_2) + rounder;
    const Floats r = held - (k - rounder) * LN_2;
    const Floats r2 = r * r;
    const Floats high = (1.0F / 24 + r * (1.0F / 120)) + r2 * (1.0F / 720);
    const Floats series = (1.0F + r) + r2 * ((0.5F + r * (1.0F / 6)) + r2 * high);
    return as_floats(as_words(series) + (as_words(k) << 23U));
}

LANE_FUNCTION Floats soil_level(const Strip *strip, int first)
{
    const TileData *data = &strip->tile->data;
    const int at = strip->row * TILE_SIDE + first;
    return (load(data->base + at) + strip->datum) + load(data->offset + at);
}

/* The vertical through a node is within the cylinder where it is both within the radius of the
 * axis, which is a quadratic, and between the two flat sides. */
LANE_FUNCTION void find(const Cylinder *cylinder, const Strip *strips, size_t count,
                        const Sheets *sheets)
{
    const Cylinder c = *cylinder;
    const float level_part = c.axis_x * c.axis_x + c.axis_y * c.axis_y;
    const float per_level_part = 1.0F / level_part;
    const float per_z = 1.0F / c.axis_z;
    for (const Strip *strip = strips; strip < strips + count; strip++) {
        unsigned shaded = 0;
        unsigned touched = 0;
        for (int first = 0; first < TILE_SIDE; first += LANES) {
            if (!takes_part(strip, first)) {
                continue;
            }
            const Floats x = load(places + first) * c.grid + strip->x;
            const Floats along = x * c.axis_x + strip->y * c.axis_y;
            const Floats across = x * c.axis_y - strip->y * c.axis_x;
            const Floats middle = along * c.axis_z;
            const Floats square = level_part * c.radius * c.radius - across * across;
            const Floats half = root(most(square, all(0)));
            const Floats low = most((middle - half) * per_level_part, (-c.half_width - along) * per_z);
            const Floats high = least((middle + half) * per_level_part, (c.half_width - along) * per_z);
            const unsigned hit = mask_bits(below(low, high));
            const unsigned sunk = mask_bits(below(low, soil_level(strip, first)));
            store(sheets->underside + strip->index * TILE_SIDE + first, low);
            shaded |= hit << (unsigned)first;
            touched |= (hit & sunk) << (unsigned)first;
        }
        sheets->shaded[strip->index] = (RowBits)(shaded & strip->nodes);
        sheets->touched[strip->index] = (RowBits)(touched & strip->nodes);
    }
}

/* Elastic up to Bekker's curve; beyond it the node goes down for good, by `plastic`. */
LANE_FUNCTION Floats bekker(const NodeLaw *law, Floats depth, Floats compaction, Floats cosine,
                            Floats *plastic)
{
    const Floats stiffness = cosine * law->stiffness;
    const Floats elastic = stiffness * depth;
    const Floats sinkage = most(cosine * (depth + compaction), all(1e-9F));
    const Floats yield = law->modulus * exponential(law->exponent * logarithm(sinkage));
    *plastic = most(elastic - yield, all(0)) / stiffness;
    return least(elastic, yield);
}

/* Janosi and Hanamoto's stress against the sliding. Below it the node sticks, as a damped spring
 * whose stress is `held`. */
LANE_FUNCTION Vector janosi(const NodeLaw *law, Floats pressure, Floats slid, Vector sliding,
                            Vector *held)
{
    const Floats strength = (law->cohesion + pressure * law->tan_friction) *
                            (1.0F - exponential(slid * -law->inverse_janosi));
    const Vector spring = add_scaled(*held, sliding, all(-law->stick_spring));
    const Vector trial = add_scaled(spring, sliding, all(-law->stick_damper));
    const Floats size = most(root(dot(trial, trial)), all(1e-9F));
    const Mask slides = below(strength, size);
    const Vector shear = scaled(trial, least(strength / size, all(1)));
    held->x = choose(slides, shear.x, spring.x);
    held->y = choose(slides, shear.y, spring.y);
    return shear;
}

LANE_FUNCTION void press_lanes(const NodeLaw *law, const Strip *strip, int first, Floats underside,
                               NodeSums *sums)
{
    TileData *data = &strip->tile->data;
    const int at = strip->row * TILE_SIDE + first;
    const Mask touched = lanes_of(strip->nodes, first);
    const Vector normal = {load(data->normal_x + at), load(data->normal_y + at),
                           load(data->normal_z + at)};
    const Floats secant = 1.0F / normal.z;
    const Vector arm = {load(places + first) * law->grid + strip->x, all(strip->y),
                        soil_level(strip, first)};
    const Vector turning = cross((Vector){all(law->spin[0]), all(law->spin[1]), all(law->spin[2])}, arm);
    const Vector velocity = {turning.x + law->velocity[0], turning.y + law->velocity[1],
                             turning.z + law->velocity[2]};
    const Floats rising = dot(velocity, normal);
    const Vector sliding = add_scaled(velocity, normal, -rising);

    /* Spoil already lies at its angle of repose. It bears nothing, and is swept aside. */
    const Floats reached = only(touched, arm.z - underside);
    const Floats swept = least(most(-load(data->compaction + at), all(0)), reached);
    const Floats depth = reached - swept;
    const Floats offset = load(data->offset + at) - swept;
    const Floats compaction = load(data->compaction + at) + swept;
    const Mask mask = below(all(0), depth);
    Floats plastic;
    const Floats pressure =
        most(bekker(law, depth, compaction, normal.z, &plastic) - rising * law->damping, all(0));
    store_where(touched, data->offset + at, offset - plastic);
    store_where(touched, data->compaction + at, compaction + plastic);

    const Floats slid = load(data->slid + at) + root(dot(sliding, sliding)) * law->step;
    Vector held = {load(data->shear_x + at), load(data->shear_y + at), all(0)};
    held.z = -(held.x * normal.x + held.y * normal.y) * secant;
    const Vector shear = janosi(law, pressure, slid, sliding, &held);
    store_where(mask, data->slid + at, slid);
    store_where(mask, data->shear_x + at, held.x);
    store_where(mask, data->shear_y + at, held.y);

    const Vector force = scaled(add_scaled(shear, normal, pressure), secant);
    const Vector torque = cross(arm, force);
    const Floats terms[SUM_SWEPT] = {force.x,  force.y,  force.z,           torque.x,
                                     torque.y, torque.z, pressure * secant, plastic};
#pragma GCC unroll 8
    for (int i = 0; i < SUM_SWEPT; i++) {
        store(sums->sums[i] + first, load(sums->sums[i] + first) + only(mask, terms[i]));
    }
    store(sums->sums[SUM_SWEPT] + first, load(sums->sums[SUM_SWEPT] + first) + swept);
    const Floats sinkage = only(mask, (depth - offset) * normal.z);
    store(sums->deepest + first, most(sinkage, load(sums->deepest + first)));
}

LANE_FUNCTION void press(const NodeLaw *law, const Strip *strips, size_t count,
                         const Sheets *sheets, NodeSums *sums)
{
    for (const Strip *strip = strips; strip < strips + count; strip++) {
        for (int first = 0; first < TILE_SIDE; first += LANES) {
            if (takes_part(strip, first)) {
                const float *underside = sheets->underside + strip->index * TILE_SIDE + first;
                press_lanes(law, strip, first, load(underside), sums);
            }
        }
    }
}

LANE_FUNCTION void heap(float rise, const Strip *strips, size_t count, const Sheets *sheets,
                        float taken[TILE_SIDE])
{
    for (int first = 0; first < TILE_SIDE; first += LANES) {
        Floats sum = all(0);
        for (const Strip *strip = strips; strip < strips + count; strip++) {
            if (!takes_part(strip, first)) {
                continue;
            }
            const int at = strip->index * TILE_SIDE + first;
            const Floats level = soil_level(strip, first);
            const Floats room = choose(lanes_of(sheets->shaded[strip->index], first),
                                       most(load(sheets->underside + at) - level, all(0)), all(OPEN_SKY));
            const Floats wanted = only(lanes_of(sheets->rim[strip->index], first), all(rise));
            const Floats fits = least(wanted, room);
            store(sheets->level + at, level + fits);
            store(sheets->room + at, room - fits);
            sum = sum + fits;
        }
        store(taken + first, sum);
    }
}

/* What slides to a node from the neighbour `away` places on. None of a node's four neighbours fills
 * more than a quarter of its room. */
LANE_FUNCTION Floats inflow(const Sheets *sheets, int at, int away, float steepest)
{
    const Floats step = load(sheets->level + at + away) - load(sheets->level + at);
    const Floats excess = step - least(most(step, all(-steepest)), all(steepest));
    return least(most(excess * EROSION_RATE, load(sheets->room + at + away) * -0.25F),
                 load(sheets->room + at) * 0.25F);
}

/* Sets `from_east` and `from_north`. False if nothing slides. */
LANE_FUNCTION bool find_flows(float steepest, const Strip *strips, size_t count, const Sheets *sheets)
{
    Floats moving = all(0);
    for (const Strip *strip = strips; strip < strips + count; strip++) {
        for (int first = 0; first < TILE_SIDE; first += LANES) {
            if (takes_part(strip, first)) {
                const int at = strip->index * TILE_SIDE + first;
                const Floats east = only(lanes_of(strip->east, first), inflow(sheets, at, 1, steepest));
                const Floats north = only(lanes_of(strip->north, first),
                                          inflow(sheets, at, sheets->columns * TILE_SIDE, steepest));
                store(sheets->from_east + at, east);
                store(sheets->from_north + at, north);
                moving = most(moving, east * east + north * north);
            }
        }
    }
    return mask_bits(below(all(0), moving));
}

/* Each flow is one node's gain and another's loss, so no soil is lost. */
LANE_FUNCTION void apply_flows(const Strip *strips, size_t count, const Sheets *sheets)
{
    for (const Strip *strip = strips; strip < strips + count; strip++) {
        for (int first = 0; first < TILE_SIDE; first += LANES) {
            if (takes_part(strip, first)) {
                const int at = strip->index * TILE_SIDE + first;
                const Floats to_west = only(lanes_of(strip->west, first), load(sheets->from_east + at - 1));
                const Floats to_south = only(lanes_of(strip->south, first),
                                             load(sheets->from_north + at - sheets->columns * TILE_SIDE));
                const Floats gain =
                    (load(sheets->from_east + at) - to_west) + (load(sheets->from_north + at) - to_south);
                store(sheets->level + at, load(sheets->level + at) + gain);
                store(sheets->room + at, load(sheets->room + at) - gain);
            }
        }
    }
}

/* What comes to lie above the base beside the wheel is spoil. */
LANE_FUNCTION void write_back(const Strip *strip, int first, const Sheets *sheets)
{
    TileData *data = &strip->tile->data;
    const int at = strip->row * TILE_SIDE + first;
    const Floats level = load(sheets->level + strip->index * TILE_SIDE + first);
    const Floats before = load(data->offset + at);
    const Floats after = before + (level - soil_level(strip, first));
    store_where(lanes_of(strip->nodes, first), data->offset + at, after);

    const Floats spoil = most(after, all(0)) - most(before, all(0));
    const Mask open = lanes_of(strip->nodes & ~sheets->shaded[strip->index], first);
    store_where(open, data->compaction + at, load(data->compaction + at) - spoil);
}

LANE_FUNCTION void erode(float rise, float steepest, Strip *strips, size_t count,
                         const Sheets *sheets)
{
    for (Strip *strip = strips; strip < strips + count; strip++) {
        const RowBits *loose = sheets->loose + strip->index;
        const unsigned here = strip->nodes;
        strip->east = (RowBits)(here & (here >> 1U | (unsigned)loose[1] << (TILE_SIDE - 1U)));
        strip->west = (RowBits)(here & (here << 1U | (unsigned)loose[-1] >> (TILE_SIDE - 1U)));
        strip->north = (RowBits)(here & loose[sheets->columns]);
        strip->south = (RowBits)(here & loose[-sheets->columns]);
        for (int first = 0; first < TILE_SIDE; first += LANES) {
            if (takes_part(strip, first)) {
                float *level = sheets->level + strip->index * TILE_SIDE + first;
                store_where(lanes_of(sheets->crest[strip->index], first), level, load(level) + rise);
            }
        }
    }
    for (int i = 0; i < EROSION_ROUNDS && find_flows(steepest, strips, count, sheets); i++) {
        apply_flows(strips, count, sheets);
    }
    for (const Strip *strip = strips; strip < strips + count; strip++) {
        for (int first = 0; first < TILE_SIDE; first += LANES) {
            if (takes_part(strip, first)) {
                write_back(strip, first, sheets);
            }
        }
    }
}

const NodeLoops NODE_LOOPS = {find, press, heap, erode};

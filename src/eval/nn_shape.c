#include "eval/nn_shape.h"

#include "os/bytes.h"
#include "os/file.h"

#include <inttypes.h>
#include <stdlib.h>

#define PROGRESS_HASH 0x6F50524FU
#define ASK_FOR_NAME "give its name in the option EvalArch, or in a line of eval_options.txt"

static const char leb128_magic[] = "COMPRESSED_LEB128";
enum { LEB128_HEADER = sizeof leb128_magic - 1 + 4 };

// What the published SFNN networks are known to have, where a file cannot show it.
static const struct {
    FeatureSet features;
    int width, hidden[2];
    const char *rule;
} published[] = {
    {FEATURES_HALFKA2, 1024, {7, 64}, "k3k3"},               // Suisho 11
    {FEATURES_HALFKA_HM2, 1536, {15, 32}, "k3k3"},           // SFNN-1536
    {FEATURES_HALFKA_HM2, 1024, {15, 64}, "progress8kpabs"}, // NAGISA V3
    {FEATURES_HALFKA_HM2, 2304, {15, 64}, "progress8ek"},    // NAGISA V4
};

static bool read_at(FILE *file, uint64_t offset, void *bytes, size_t size) {
    return file_seek(file, offset) && fread(bytes, 1, size, file) == size;
}

// 0 past the end.
static uint32_t word_at(FILE *file, uint64_t offset) {
    uint8_t bytes[4];
    return read_at(file, offset, bytes, sizeof bytes) ? (uint32_t)bytes_get(bytes, 4) : 0;
}

uint64_t nn_stack_size(Shape shape) {
    uint64_t size = 4;
    for (int layer = 0; layer < LAYER_COUNT; layer++)
        size +=
            (uint64_t)(shape_outputs(shape, layer) * (4 + nn_padded(shape_inputs(shape, layer))));
    return size;
}

static uint32_t classic_stack_hash(Shape shape) {
    uint32_t hash = 0xEC42E90DU ^ (uint32_t)shape_inputs(shape, 0);
    for (int layer = 0; layer < LAYER_COUNT; layer++) {
        hash = (0xCC03DAE4U + (uint32_t)shape_outputs(shape, layer)) ^ (hash >> 1 | hash << 31);
        hash += layer + 1 < LAYER_COUNT ? 0x538D24C7U : 0;
    }
    return hash;
}

static NnLayout classic_layout(Shape shape, uint64_t start) {
    const FileSpan biases = {start, 2 * (uint64_t)shape.width};
    const FileSpan rows = {start + biases.size,
                           biases.size * (uint64_t)feature_sets[shape.features].rows};
    return (NnLayout){shape, false, biases, rows, 0, rows.start + rows.size};
}

// The first hash gives the features and the width. The layers' hash is weak, and HalfKPE9 has that
// of HalfKP, so the size decides among the shapes that fit.
static bool find_classic(NnLayout *layout, FILE *file, uint64_t start, Error *error) {
    const uint32_t first_hash = word_at(file, start - 4);
    const uint32_t stack_hash = first_hash ^ word_at(file, 4);
    const int64_t size = (int64_t)file_size(file);
    int64_t nearest = 0;
    for (FeatureSet set = FEATURES_KP; set < FEATURE_SET_COUNT; set++) {
        const uint32_t doubled = first_hash ^ feature_sets[set].hash;
        if (doubled == 0 || doubled % 2 != 0 || doubled > 2 * MAX_WIDTH)
            continue;
        for (int i = 0; i < MAX_HIDDEN * MAX_HIDDEN; i++) {
            const Shape shape = {set, ACTIVATION_CLIPPED, (int)doubled / 2,
                                 .hidden = {1 + i / MAX_HIDDEN, 1 + i % MAX_HIDDEN},
                                 .stack_count = 1};
            if (classic_stack_hash(shape) != stack_hash)
                continue;
            const NnLayout candidate = classic_layout(shape, start);
            const int64_t needed = (int64_t)(candidate.stacks_start + nn_stack_size(shape));
            // To name a damaged file's shape, only the usual sizes are considered.
            const bool is_usual = shape.hidden[0] % 8 == 0 && shape.hidden[1] % 32 == 0;
            if (needed == size ||
                (is_usual && (nearest == 0 || llabs(needed - size) < llabs(nearest - size)))) {
                nearest = needed;
                *layout = candidate;
            }
        }
    }
    if (nearest == 0)
        return FAIL(error, "an unknown shape, with the hash 0x%08" PRIX32, word_at(file, 4));
    return nearest == size ||
           FAIL(error, "%s: %" PRId64 " bytes, where its hash suggests %s with %" PRId64,
                size < nearest ? tr("cut short") : tr("too long"), size,
                shape_name(layout->shape).text, nearest);
}

static bool has_leb128_magic(FILE *file, uint64_t start) {
    char text[sizeof leb128_magic] = "";
    return read_at(file, start, text, sizeof text - 1) && strcmp(text, leb128_magic) == 0;
}

// Each number ends with a byte whose top bit is clear.
static bool count_block(FILE *file, uint64_t start, FileSpan *span, uint64_t *count, Error *error) {
    *span = (FileSpan){start + LEB128_HEADER, word_at(file, start + LEB128_HEADER - 4)};
    if (span->start + span->size > file_size(file))
        return FAIL(error, "cut short: it ends within the feature weights");
    if (!has_leb128_magic(file, start) || !file_seek(file, span->start))
        return FAIL(error, "damaged: no compressed block at byte %" PRIu64, start);
    uint8_t bytes[1 << 16];
    *count = 0;
    for (uint64_t left = span->size; left > 0;) {
        const size_t size = fread(bytes, 1, left < sizeof bytes ? left : sizeof bytes, file);
        if (size == 0)
            return FAIL(error, "cannot be read to its end");
        uint32_t ends = 0;
        for (size_t i = 0; i < size; i++)
            ends += bytes[i] < 0x80;
        *count += ends;
        left -= size;
    }
    return true;
}

static bool find_features(NnLayout *layout, FILE *file, uint64_t start, Error *error) {
    uint64_t width, count;
    if (!count_block(file, start, &layout->biases, &width, error) ||
        !count_block(file, layout->biases.start + layout->biases.size, &layout->rows, &count,
                     error))
        return false;
    if (width == 0 || width % 2 != 0 || width > MAX_WIDTH)
        return FAIL(error, "an unknown shape: a width of %" PRIu64 ", where the limit is %d", width,
                    MAX_WIDTH);
    for (FeatureSet set = FEATURES_KP; set < FEATURE_SET_COUNT; set++) {
        layout->shape = (Shape){set, ACTIVATION_PAIRWISE, .width = (int)width};
        if (count == width * (uint64_t)feature_sets[set].rows)
            return true;
    }
    return FAIL(error, "an unknown shape: no feature set has %" PRIu64 " inputs", count / width);
}

// What the user's name for an architecture says. The sizes are 0 unless it has all three.
typedef struct {
    int64_t sizes[3];
    StackRule rule;
    bool has_rule;
} Named;

static bool is_feature_name(StringView part) {
    for (FeatureSet set = FEATURES_KP; set < FEATURE_SET_COUNT; set++)
        if (view_is_any_case(part, feature_sets[set].name))
            return true;
    return view_is_any_case(part, "SFNN") || view_is_any_case(part, "kp");
}

static bool read_name(const char *name, Named *named, Error *error) {
    *named = (Named){0};
    size_t count = 0;
    for (const char *at = name; *(at += strspn(at, "_- "));) {
        const StringView part = {at, strcspn(at, "_- ")};
        at += part.length;
        if (count < COUNT_OF(named->sizes) && view_to_int64(part, &named->sizes[count]))
            count++;
        else if (stack_rule_add(&named->rule, part))
            named->has_rule = true;
        else if (!is_feature_name(part))
            return FAIL(error, "EvalArch: '%.*s' is no known part of an architecture's name",
                        VIEW_ARGS(part));
    }
    return count == 0 || count == COUNT_OF(named->sizes) ||
           FAIL(error, "EvalArch: '%.100s' needs three sizes, as in 1024_7_64", name);
}

static bool repeats_hash(FILE *file, uint64_t start, uint64_t step, uint64_t count) {
    const uint32_t hash = word_at(file, start);
    for (uint64_t i = 1; i < count; i++)
        if (word_at(file, start + i * step) != hash)
            return false;
    return true;
}

static void set_hidden(Shape *shape, int first, int second) {
    shape->hidden[0] = first;
    shape->hidden[1] = second;
    shape->has_shortcut = first % 8 == 7;
}

// Every stack starts with the same hash. The sizes that give the most stacks are the true ones,
// since a run of stacks can pass for one large one. Returns how many sizes give that many.
static int find_stack_size(NnLayout *layout, FILE *file, const Named *named) {
    const uint64_t size = file_size(file) - layout->stacks_start;
    const bool is_named = named->sizes[0] != 0;
    Shape shape = layout->shape;
    int matches = 0;
    for (int first = 8; first <= MAX_HIDDEN; first += 8) {
        for (int second = 1; second <= MAX_HIDDEN; second++) {
            if (is_named ? (named->sizes[1] != first && named->sizes[1] != first - 1) ||
                               named->sizes[2] != second
                         : second % 8 != 0)
                continue;
            set_hidden(&shape, first, second);
            const uint64_t step = nn_stack_size(shape);
            if (size % step != 0 || size / step > INT32_MAX)
                continue;
            shape.stack_count = (int)(size / step);
            if (shape.stack_count < max_int(layout->shape.stack_count, 1) ||
                !repeats_hash(file, layout->stacks_start, step, size / step))
                continue;
            matches = shape.stack_count == layout->shape.stack_count ? matches + 1 : 1;
            layout->shape = shape;
        }
    }
    return matches;
}

// The start of a run of stacks can pass for one stack too, but then its hash recurs within it.
static bool is_start_of_run(const NnLayout *layout, FILE *file) {
    Shape shape = layout->shape;
    if (shape.stack_count != 1 || word_at(file, layout->stacks_start) == 0)
        return false;
    for (int first = 8; first <= MAX_HIDDEN; first += 8) {
        for (int second = 8; second <= MAX_HIDDEN; second += 8) {
            set_hidden(&shape, first, second);
            if (repeats_hash(file, layout->stacks_start, nn_stack_size(shape), 2))
                return true;
        }
    }
    return false;
}

// Whether any weight of the second layer has one of these inputs.
static bool uses_inputs(const NnLayout *layout, FILE *file, int first, int end) {
    const Shape shape = layout->shape;
    const int length = nn_padded(shape_inputs(shape, 1));
    const int before = 4 + shape.hidden[0] * (4 + nn_padded(shape.width)) + 4 * shape.hidden[1];
    for (int stack = 0; stack < min_int(shape.stack_count, 64); stack++) {
        file_seek(file,
                  layout->stacks_start + (uint64_t)stack * nn_stack_size(shape) + (uint64_t)before);
        for (int i = 0; i < shape.hidden[1] * length; i++)
            if (getc(file) > 0 && i % length >= first && i % length < end)
                return true;
    }
    return false;
}

static const char *published_rule(Shape shape) {
    for (size_t i = 0; i < COUNT_OF(published); i++)
        if (published[i].features == shape.features && published[i].width == shape.width &&
            published[i].hidden[0] == shape.hidden[0] && published[i].hidden[1] == shape.hidden[1])
            return published[i].rule;
    return NULL;
}

// A first layer of 8n - 1 and a shortcut takes as much room as one of 8n. But it leaves the last
// two inputs of the next layer as padding, which trainers fill with zeros.
static bool find_shortcut(NnLayout *layout, FILE *file, const Named *named, Error *error) {
    const Shape without = layout->shape;
    Shape with = without;
    set_hidden(&with, without.hidden[0] - 1, without.hidden[1]);
    const int inputs = shape_inputs(without, 1);
    if (named->sizes[0] != 0 ? named->sizes[1] == with.hidden[0]
                             : !uses_inputs(layout, file, inputs - 2, inputs))
        layout->shape = with;
    else if (named->sizes[0] == 0 && (uses_inputs(layout, file, inputs, nn_padded(inputs)) ||
                                      (inputs == nn_padded(inputs) && published_rule(with))))
        return FAIL(error, "it may be %s or %s; " ASK_FOR_NAME, shape_name(with).text,
                    shape_name(without).text);
    return true;
}

// Released networks keep a progress.bin only for rules that go by progress alone.
static bool may_have_rule(const NnLayout *layout, StackRule rule, bool has_progress_file) {
    const bool is_only_progress = !rule.hands && !rule.kings;
    if (!stack_rule_fits(rule, layout->shape.stack_count))
        return false;
    if (layout->progress_start)
        return rule.progress && !stack_rule_needs_progress_file(rule);
    if (has_progress_file && layout->shape.stack_count > 1)
        return rule.progress && is_only_progress;
    return !rule.progress || is_only_progress;
}

static bool infer_rule(NnLayout *layout, bool has_progress_file, Error *error) {
    Shape *shape = &layout->shape;
    const char *usual = published_rule(*shape);
    Text names = {0};
    int count = 0;
    StackRule rule = {0};
    do {
        if (!may_have_rule(layout, rule, has_progress_file))
            continue;
        shape->rule = rule;
        count = usual && strcmp(usual, stack_rule_name(rule).text) == 0 ? -1 : count + 1;
        text_format(&names, "%s%s", names.length ? tr(" or ") : "", stack_rule_name(rule).text);
    } while (count >= 0 && stack_rule_next(&rule));
    if (abs(count) != 1)
        error_format(
            error,
            "the file does not say how one of its %d layer stacks is chosen (%s); " ASK_FOR_NAME,
            shape->stack_count, count ? names.data : tr("no usual rule fits it and its folder"));
    text_destroy(&names);
    return abs(count) == 1;
}

static bool find_rule(NnLayout *layout, const Named *named, bool has_progress_file, Error *error) {
    Shape *shape = &layout->shape;
    shape->rule = named->rule;
    if (!named->has_rule && !infer_rule(layout, has_progress_file, error))
        return false;
    const StackRuleName name = stack_rule_name(shape->rule);
    if (!stack_rule_fits(shape->rule, shape->stack_count) ||
        (layout->progress_start && !shape->rule.progress))
        return FAIL(error, "EvalArch: %s does not fit a file with %d layer stacks%s", name.text,
                    shape->stack_count, layout->progress_start ? tr(" and progress weights") : "");
    return !shape->rule.progress || layout->progress_start || has_progress_file ||
           FAIL(error,
                "its layer stacks go by %s, but its progress.bin is not beside it (if they "
                "go by another rule, " ASK_FOR_NAME ")",
                name.text);
}

static bool find_sfnn(NnLayout *layout, FILE *file, uint64_t start, const char *architecture,
                      bool has_progress_file, Error *error) {
    Named named;
    *layout = (NnLayout){.is_compressed = true};
    if (!read_name(architecture, &named, error) || !find_features(layout, file, start, error))
        return false;
    layout->stacks_start = layout->rows.start + layout->rows.size;
    if (word_at(file, layout->stacks_start) == PROGRESS_HASH) {
        layout->progress_start = layout->stacks_start + 4;
        layout->stacks_start += 4 * (2 + PROGRESS_WEIGHTS);
    }
    if (layout->stacks_start >= file_size(file))
        return FAIL(error, "cut short: it ends before its layers");
    const int matches = find_stack_size(layout, file, &named);
    if (named.sizes[0] != 0 && (named.sizes[0] != layout->shape.width || matches == 0))
        return FAIL(error, "EvalArch: the file is cut short, or its sizes are not those of %.100s",
                    architecture);
    if (matches == 0 || is_start_of_run(layout, file))
        return FAIL(error,
                    "cut short or of an unknown shape: no layers fill its last %" PRIu64 " bytes",
                    file_size(file) - layout->stacks_start);
    if (matches > 1)
        return FAIL(error, "layers of several sizes would fill it; " ASK_FOR_NAME);
    return find_shortcut(layout, file, &named, error) &&
           find_rule(layout, &named, has_progress_file, error);
}

bool nn_layout_find(NnLayout *layout, FILE *file, const char *architecture, bool has_progress_file,
                    Error *error) {
    // After the version, a hash, a description with its length, and the first section's hash.
    const uint64_t start = 16 + (uint64_t)word_at(file, 8);
    if (start + LEB128_HEADER > file_size(file))
        return FAIL(error, "cut short: it ends within its header");
    return has_leb128_magic(file, start)
               ? find_sfnn(layout, file, start, architecture, has_progress_file, error)
               : find_classic(layout, file, start, error);
}

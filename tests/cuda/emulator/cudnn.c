/* Stands in for cuDNN's backend API. It reads an operation graph back from the descriptors, and
 * ends the process at an attribute, an address or a workspace that the real one forbids. The
 * engines that it ranks first are inexact in the ways that their notes admit, so taking one fails a
 * test.
 *
 * HALFSTEP_EMULATOR_DNN takes engines away: 1 those for 16 bits, 2 all, and with 3 each fails when
 * it is run. */
#include "cudnn_program.h"

#include "base/compiler.h"

#include <stdatomic.h>
#include <stdlib.h>
#include <string.h>

enum {
    WITHOUT_16_BITS = 1,
    WITHOUT_ANY,
    FAILING,
};

enum {
    MOST_ATTRIBUTES = 8,
    F32_BITS = 24,
    F64_BITS = 53,
};

#define NOTE(name) (1U << CUDNN_NUMERICAL_NOTE_##name)
static const struct engine {
    unsigned notes;
    int input_bits, sum_bits;
    int launches; /* each takes a millisecond; with 0, its plan is turned down */
    int64_t workspace_bytes;
} engines[] = {
    {NOTE(DOWN_CONVERT_INPUTS), 4, F64_BITS, 1, 0},
    {NOTE(REDUCED_PRECISION_REDUCTION), F32_BITS, 4, 1, 0},
    {NOTE(FFT), F32_BITS, 4, 1, 0},
    {NOTE(WINOGRAD) | NOTE(WINOGRAD_TILE_6x6), F32_BITS, 4, 1, 0},
    {NOTE(NONDETERMINISTIC), F32_BITS, F64_BITS, 1, 0},
    {0, F32_BITS, F64_BITS, 0, 0},
    {NOTE(TENSOR_CORE), 11, F64_BITS, 2, 4096},
    {0, F32_BITS, F64_BITS, 2, 1024},
    {0, F32_BITS, F64_BITS, 1, 0}, /* the fallback heuristic's */
};

struct cudnnContext {
    int device;
    cudaStream_t stream;
    atomic_bool is_busy;
};

struct descriptor {
    cudnnBackendDescriptorType_t type;
    bool is_final;
    int attribute_count;
    struct attribute {
        cudnnBackendAttributeName_t name;
        int64_t count;
        void *values;
    } attributes[MOST_ATTRIBUTES];
    struct program *program;        /* an operation graph's own */
    const struct descriptor *graph; /* of a heuristic, a configuration or a plan */
    const struct engine *engine;    /* of an engine, a configuration or a plan */
};

/* Attributes */

/* cuDNN numbers the attributes of each kind of descriptor in a run. */
static const struct rule {
    cudnnBackendDescriptorType_t owner;
    cudnnBackendAttributeName_t first, last;
    cudnnBackendAttributeType_t type;
    int count; /* or 0 for any */
} rules[] = {
#define RUN(owner, first, last, type, count)                                       \
    {                                                                              \
        CUDNN_BACKEND_##owner##_DESCRIPTOR, CUDNN_ATTR_##first, CUDNN_ATTR_##last, \
            CUDNN_TYPE_##type, count                                               \
    }
#define ONE(owner, name, type, count) RUN(owner, owner##_##name, owner##_##name, type, count)
#define LINKS(owner, first, last) \
    RUN(OPERATION_##owner, OPERATION_##first, OPERATION_##last, BACKEND_DESCRIPTOR, 1)
#define FACTORS(owner, prefix) \
    RUN(OPERATION_##owner, OPERATION_##prefix##_ALPHA, OPERATION_##prefix##_BETA, FLOAT, 1)
    ONE(TENSOR, BYTE_ALIGNMENT, INT64, 1),
    ONE(TENSOR, DATA_TYPE, DATA_TYPE, 1),
    ONE(TENSOR, UNIQUE_ID, INT64, 1),
    ONE(TENSOR, REORDERING_MODE, TENSOR_REORDERING_MODE, 1),
    RUN(TENSOR, TENSOR_DIMENSIONS, TENSOR_STRIDES, INT64, RANK),
    RUN(TENSOR, TENSOR_IS_VIRTUAL, TENSOR_IS_BY_VALUE, BOOLEAN, 1),
    ONE(POINTWISE, MODE, POINTWISE_MODE, 1),
    ONE(POINTWISE, MATH_PREC, DATA_TYPE, 1),
    ONE(POINTWISE, AXIS, INT64, 1),
    ONE(REDUCTION, OPERATOR, REDUCTION_OPERATOR_TYPE, 1),
    ONE(REDUCTION, COMP_TYPE, DATA_TYPE, 1),
    ONE(MATMUL, COMP_TYPE, DATA_TYPE, 1),
    ONE(CONVOLUTION, COMP_TYPE, DATA_TYPE, 1),
    ONE(CONVOLUTION, CONV_MODE, CONVOLUTION_MODE, 1),
    ONE(CONVOLUTION, SPATIAL_DIMS, INT64, 1),
    RUN(CONVOLUTION, CONVOLUTION_DILATIONS, CONVOLUTION_PRE_PADDINGS, INT64, 2),
    LINKS(POINTWISE, POINTWISE_PW_DESCRIPTOR, POINTWISE_YDESC),
    LINKS(POINTWISE, POINTWISE_TDESC, POINTWISE_TDESC),
    LINKS(REDUCTION, REDUCTION_XDESC, REDUCTION_DESC),
    LINKS(MATMUL, MATMUL_ADESC, MATMUL_DESC),
    LINKS(RESHAPE, RESHAPE_XDESC, RESHAPE_YDESC),
    LINKS(CONVOLUTION_FORWARD, CONVOLUTION_FORWARD_CONV_DESC, CONVOLUTION_FORWARD_Y),
    LINKS(CONVOLUTION_BACKWARD_DATA, CONVOLUTION_BWD_DATA_CONV_DESC, CONVOLUTION_BWD_DATA_DY),
    LINKS(CONVOLUTION_BACKWARD_FILTER, CONVOLUTION_BWD_FILTER_CONV_DESC, CONVOLUTION_BWD_FILTER_DY),
    FACTORS(CONVOLUTION_FORWARD, CONVOLUTION_FORWARD),
    FACTORS(CONVOLUTION_BACKWARD_DATA, CONVOLUTION_BWD_DATA),
    FACTORS(CONVOLUTION_BACKWARD_FILTER, CONVOLUTION_BWD_FILTER),
    ONE(OPERATIONGRAPH, HANDLE, HANDLE, 1),
    ONE(OPERATIONGRAPH, OPS, BACKEND_DESCRIPTOR, 0),
    ONE(ENGINEHEUR, MODE, HEUR_MODE, 1),
    ONE(ENGINEHEUR, OPERATION_GRAPH, BACKEND_DESCRIPTOR, 1),
    ONE(EXECUTION_PLAN, HANDLE, HANDLE, 1),
    ONE(EXECUTION_PLAN, ENGINE_CONFIG, BACKEND_DESCRIPTOR, 1),
    ONE(VARIANT_PACK, UNIQUE_IDS, INT64, 0),
    ONE(VARIANT_PACK, DATA_POINTERS, VOID_PTR, 0),
    ONE(VARIANT_PACK, WORKSPACE, VOID_PTR, 1),
};

static void *zeros(size_t bytes) {
    void *data = calloc(1, bytes);
    if (!data) {
        emulator_abort("the host has no memory for a descriptor");
    }
    return data;
}

static const struct attribute *find(const struct descriptor *d, cudnnBackendAttributeName_t name) {
    for (int i = 0; i < d->attribute_count; i++) {
        if (d->attributes[i].name == name) {
            return &d->attributes[i];
        }
    }
    return NULL;
}

static const struct attribute *required(const struct descriptor *d,
                                        cudnnBackendAttributeName_t name) {
    if (!find(d, name)) {
        emulator_abort("cuDNN requires attribute %d of a descriptor of type %d", name, d->type);
    }
    return find(d, name);
}

#define VALUE(d, name, type) (*(type *)required(d, CUDNN_ATTR_##name)->values)
#define OPTIONAL(d, name, type) (find(d, CUDNN_ATTR_##name) ? VALUE(d, name, type) : 0)
#define COPY(to, d, name) memcpy(to, required(d, CUDNN_ATTR_##name)->values, sizeof(to))

static const struct descriptor *linked(const struct descriptor *d, cudnnBackendAttributeName_t name,
                                       cudnnBackendDescriptorType_t type) {
    const struct descriptor *other = *(struct descriptor **)required(d, name)->values;
    REQUIRE(other->type == type && other->is_final);
    return other;
}

cudnnStatus_t cudnnBackendCreateDescriptor(cudnnBackendDescriptorType_t descriptorType,
                                           cudnnBackendDescriptor_t *descriptor) {
    struct descriptor *d = *descriptor = zeros(sizeof *d);
    d->type = descriptorType;
    return CUDNN_STATUS_SUCCESS;
}

cudnnStatus_t cudnnBackendDestroyDescriptor(cudnnBackendDescriptor_t descriptor) {
    struct descriptor *d = descriptor;
    for (int i = 0; i < d->attribute_count; i++) {
        free(d->attributes[i].values);
    }
    free(d->program);
    free(d);
    return CUDNN_STATUS_SUCCESS;
}

cudnnStatus_t cudnnBackendSetAttribute(cudnnBackendDescriptor_t descriptor,
                                       cudnnBackendAttributeName_t attributeName,
                                       cudnnBackendAttributeType_t attributeType,
                                       int64_t elementCount, const void *arrayOfElements) {
    struct descriptor *d = descriptor;
    const struct rule *rule = rules;
    while (rule->owner != d->type || attributeName < rule->first || attributeName > rule->last) {
        if (++rule == rules + COUNT_OF(rules)) {
            emulator_abort("a descriptor of type %d has no attribute %d", d->type, attributeName);
        }
    }
    REQUIRE(!d->is_final && !find(d, attributeName) && d->attribute_count < MOST_ATTRIBUTES);
    REQUIRE(attributeType == rule->type && elementCount > 0);
    REQUIRE(rule->count == 0 || elementCount == rule->count);
    bool is_wide = rule->type == CUDNN_TYPE_INT64 || rule->type == CUDNN_TYPE_HANDLE ||
                   rule->type == CUDNN_TYPE_VOID_PTR || rule->type == CUDNN_TYPE_BACKEND_DESCRIPTOR;
    size_t bytes = (size_t)elementCount * (is_wide ? 8 : rule->type == CUDNN_TYPE_BOOLEAN ? 1 : 4);
    d->attributes[d->attribute_count++] = (struct attribute){
        attributeName, elementCount, memcpy(zeros(bytes), arrayOfElements, bytes)};
    return CUDNN_STATUS_SUCCESS;
}

/* Reading a graph */

static int read_value(struct program *p, const struct descriptor *operation,
                      cudnnBackendAttributeName_t name) {
    const struct descriptor *d = linked(operation, name, CUDNN_BACKEND_TENSOR_DESCRIPTOR);
    struct value value = {
        .identifier = VALUE(d, TENSOR_UNIQUE_ID, int64_t),
        .alignment = VALUE(d, TENSOR_BYTE_ALIGNMENT, int64_t),
        .type = VALUE(d, TENSOR_DATA_TYPE, cudnnDataType_t),
        .is_virtual = OPTIONAL(d, TENSOR_IS_VIRTUAL, bool),
        .is_by_value = OPTIONAL(d, TENSOR_IS_BY_VALUE, bool),
        .is_accumulator =
            OPTIONAL(d, TENSOR_REORDERING_MODE, int) == CUDNN_TENSOR_REORDERING_F16x16,
    };
    COPY(value.sizes, d, TENSOR_DIMENSIONS);
    COPY(value.strides, d, TENSOR_STRIDES);
    for (int dim = 0; dim < RANK; dim++) {
        REQUIRE(value.sizes[dim] > 0 && value.strides[dim] > 0);
    }
    REQUIRE(!value.is_by_value || (!value.is_virtual && value_bytes(&value) == sizeof(float)));
    for (int i = 0; i < p->value_count; i++) {
        if (p->values[i].identifier == value.identifier) {
            REQUIRE(memcmp(p->values[i].sizes, value.sizes, sizeof value.sizes) == 0 &&
                    memcmp(p->values[i].strides, value.strides, sizeof value.strides) == 0);
            return i;
        }
    }
    REQUIRE(p->value_count < MOST_VALUES);
    p->values[p->value_count] = value;
    return p->value_count++;
}

#define READ(name) read_value(p, d, CUDNN_ATTR_OPERATION_##name)
#define METHOD(name, type) linked(d, CUDNN_ATTR_OPERATION_##name, CUDNN_BACKEND_##type##_DESCRIPTOR)

static void read_pointwise(struct program *p, const struct descriptor *d, struct step *step) {
    const struct descriptor *method = METHOD(POINTWISE_PW_DESCRIPTOR, POINTWISE);
    int mode = step->mode = VALUE(method, POINTWISE_MODE, int);
    bool indexes = mode == CUDNN_POINTWISE_GEN_INDEX;
    bool is_unary = indexes || mode == CUDNN_POINTWISE_EXP || mode == CUDNN_POINTWISE_LOG ||
                    mode == CUDNN_POINTWISE_IDENTITY;
    REQUIRE(is_unary == !find(d, CUDNN_ATTR_OPERATION_POINTWISE_BDESC));
    step->inputs[0] = READ(POINTWISE_XDESC);
    step->inputs[1] = is_unary ? ABSENT : READ(POINTWISE_BDESC);
    step->output = READ(POINTWISE_YDESC);
    if (mode == CUDNN_POINTWISE_BINARY_SELECT) {
        step->inputs[2] = READ(POINTWISE_TDESC);
        REQUIRE(p->values[step->inputs[2]].type == CUDNN_DATA_BOOLEAN);
    }
    step->axis = indexes ? VALUE(method, POINTWISE_AXIS, int64_t) : 0;
    REQUIRE(step->axis >= 0 && step->axis < RANK);
    bool compares = mode >= CUDNN_POINTWISE_CMP_EQ && mode <= CUDNN_POINTWISE_CMP_LE;
    REQUIRE(VALUE(method, POINTWISE_MATH_PREC, int) == (indexes    ? CUDNN_DATA_INT32
                                                        : compares ? CUDNN_DATA_BOOLEAN
                                                                   : CUDNN_DATA_FLOAT));
}

static void read_convolution(const struct descriptor *method, float alpha, float beta,
                             struct step *step) {
    REQUIRE(alpha == 1 && beta == 0);
    REQUIRE(VALUE(method, CONVOLUTION_COMP_TYPE, int) == CUDNN_DATA_FLOAT);
    REQUIRE(VALUE(method, CONVOLUTION_CONV_MODE, int) == CUDNN_CROSS_CORRELATION);
    REQUIRE(VALUE(method, CONVOLUTION_SPATIAL_DIMS, int64_t) == 2);
    COPY(step->stride, method, CONVOLUTION_FILTER_STRIDES);
    COPY(step->dilation, method, CONVOLUTION_DILATIONS);
    COPY(step->before, method, CONVOLUTION_PRE_PADDINGS);
    COPY(step->after, method, CONVOLUTION_POST_PADDINGS);
}

#define READ_CONVOLUTION(prefix, first, second, result)           \
    step.inputs[0] = READ(prefix##_##first);                      \
    step.inputs[1] = READ(prefix##_##second);                     \
    step.output = READ(prefix##_##result);                        \
    read_convolution(METHOD(prefix##_CONV_DESC, CONVOLUTION),     \
                     VALUE(d, OPERATION_##prefix##_ALPHA, float), \
                     VALUE(d, OPERATION_##prefix##_BETA, float), &step)

static struct step read_step(struct program *p, const struct descriptor *d) {
    REQUIRE(d->is_final);
    struct step step = {d->type, .inputs = {ABSENT, ABSENT, ABSENT}};
    switch (d->type) {
    case CUDNN_BACKEND_OPERATION_POINTWISE_DESCRIPTOR:
        read_pointwise(p, d, &step);
        break;
    case CUDNN_BACKEND_OPERATION_REDUCTION_DESCRIPTOR:
        REQUIRE(VALUE(METHOD(REDUCTION_DESC, REDUCTION), REDUCTION_COMP_TYPE, int) ==
                CUDNN_DATA_FLOAT);
        step.mode = VALUE(METHOD(REDUCTION_DESC, REDUCTION), REDUCTION_OPERATOR, int);
        step.inputs[0] = READ(REDUCTION_XDESC);
        step.output = READ(REDUCTION_YDESC);
        break;
    case CUDNN_BACKEND_OPERATION_MATMUL_DESCRIPTOR:
        REQUIRE(VALUE(METHOD(MATMUL_DESC, MATMUL), MATMUL_COMP_TYPE, int) == CUDNN_DATA_FLOAT);
        step.inputs[0] = READ(MATMUL_ADESC);
        step.inputs[1] = READ(MATMUL_BDESC);
        step.output = READ(MATMUL_CDESC);
        break;
    case CUDNN_BACKEND_OPERATION_RESHAPE_DESCRIPTOR:
        step.inputs[0] = READ(RESHAPE_XDESC);
        step.output = READ(RESHAPE_YDESC);
        break;
    case CUDNN_BACKEND_OPERATION_CONVOLUTION_FORWARD_DESCRIPTOR:
        READ_CONVOLUTION(CONVOLUTION_FORWARD, X, W, Y);
        break;
    case CUDNN_BACKEND_OPERATION_CONVOLUTION_BACKWARD_DATA_DESCRIPTOR:
        READ_CONVOLUTION(CONVOLUTION_BWD_DATA, DY, W, DX);
        break;
    default:
        READ_CONVOLUTION(CONVOLUTION_BWD_FILTER, DY, X, DW);
    }
    return step;
}

cudnnStatus_t cudnnBackendFinalize(cudnnBackendDescriptor_t descriptor) {
    struct descriptor *d = descriptor;
    REQUIRE(!d->is_final);
    if (d->type == CUDNN_BACKEND_OPERATIONGRAPH_DESCRIPTOR) {
        REQUIRE(VALUE(d, OPERATIONGRAPH_HANDLE, cudnnHandle_t)->device == emulator_device());
        const struct attribute *operations = required(d, CUDNN_ATTR_OPERATIONGRAPH_OPS);
        REQUIRE(operations->count <= MOST_VALUES);
        struct program *p = d->program = zeros(sizeof *p);
        for (; p->step_count < operations->count; p->step_count++) {
            p->steps[p->step_count] =
                read_step(p, ((struct descriptor **)operations->values)[p->step_count]);
        }
        program_check(p);
    } else if (d->type == CUDNN_BACKEND_ENGINEHEUR_DESCRIPTOR) {
        d->graph = linked(d, CUDNN_ATTR_ENGINEHEUR_OPERATION_GRAPH,
                          CUDNN_BACKEND_OPERATIONGRAPH_DESCRIPTOR);
    } else if (d->type == CUDNN_BACKEND_EXECUTION_PLAN_DESCRIPTOR) {
        const struct descriptor *configuration =
            linked(d, CUDNN_ATTR_EXECUTION_PLAN_ENGINE_CONFIG, CUDNN_BACKEND_ENGINECFG_DESCRIPTOR);
        d->graph = configuration->graph;
        d->engine = configuration->engine;
        if (d->engine->launches == 0) {
            return CUDNN_STATUS_NOT_SUPPORTED_SHAPE;
        }
    }
    d->is_final = true;
    return CUDNN_STATUS_SUCCESS;
}

/* Engines */

/* As in the real one, a convolution's arrays have one type. */
static bool has_engines(const struct program *p) {
    int64_t setting = emulator_setting("HALFSTEP_EMULATOR_DNN", 0);
    cudnnDataType_t type = p->values[0].type;
    for (int i = 0; i < p->value_count && step_convolves(p->steps); i++) {
        if (!p->values[i].is_virtual && p->values[i].type != type) {
            return false;
        }
    }
    return setting != WITHOUT_ANY && (setting != WITHOUT_16_BITS || type == CUDNN_DATA_FLOAT);
}

/* As in the real one, attention with no accumulator keeps the scores' gradient in 16 bits. */
static int64_t workspace_of(const struct descriptor *plan) {
    const struct program *p = plan->graph->program;
    int64_t scores = 0;
    bool accumulates = false;
    for (const struct step *step = p->steps; step < p->steps + p->step_count; step++) {
        const struct value *out = &p->values[step->output];
        accumulates = accumulates || out->is_accumulator;
        if (step->type == CUDNN_BACKEND_OPERATION_RESHAPE_DESCRIPTOR && scores == 0) {
            scores = value_bytes(out);
        }
    }
    return plan->engine->workspace_bytes + (accumulates ? 0 : scores);
}

static int64_t propose(const struct descriptor *heuristic, int64_t room, struct descriptor **to) {
    int mode = VALUE(heuristic, ENGINEHEUR_MODE, int);
    REQUIRE(mode == CUDNN_HEUR_MODE_A || mode == CUDNN_HEUR_MODE_FALLBACK);
    int64_t first = mode == CUDNN_HEUR_MODE_A ? 0 : COUNT_OF(engines) - 1;
    int64_t count = mode == CUDNN_HEUR_MODE_A ? COUNT_OF(engines) - 1 : 1;
    count = has_engines(heuristic->graph->program) ? count : 0;
    for (int64_t i = 0; i < min_i64(count, room); i++) {
        REQUIRE(to[i]->type == CUDNN_BACKEND_ENGINECFG_DESCRIPTOR);
        to[i]->graph = heuristic->graph;
        to[i]->engine = &engines[first + i];
        to[i]->is_final = true;
    }
    return room > 0 ? min_i64(count, room) : count;
}

cudnnStatus_t cudnnBackendGetAttribute(cudnnBackendDescriptor_t descriptor,
                                       cudnnBackendAttributeName_t attributeName,
                                       cudnnBackendAttributeType_t attributeType,
                                       int64_t requestedElementCount, int64_t *elementCount,
                                       void *arrayOfElements) {
    const struct descriptor *d = descriptor;
#define ASKS(owner, name, kind)                                                             \
    (d->type == CUDNN_BACKEND_##owner##_DESCRIPTOR && attributeType == CUDNN_TYPE_##kind && \
     attributeName == CUDNN_ATTR_##owner##_##name)
    REQUIRE(d->is_final &&
            (requestedElementCount > 0 || ASKS(ENGINEHEUR, RESULTS, BACKEND_DESCRIPTOR)));
    *elementCount = 1;
    if (ASKS(ENGINEHEUR, RESULTS, BACKEND_DESCRIPTOR)) {
        *elementCount = propose(d, requestedElementCount, (struct descriptor **)arrayOfElements);
    } else if (ASKS(ENGINECFG, ENGINE, BACKEND_DESCRIPTOR)) {
        struct descriptor *engine = *(struct descriptor **)arrayOfElements;
        REQUIRE(engine->type == CUDNN_BACKEND_ENGINE_DESCRIPTOR);
        engine->engine = d->engine;
        engine->is_final = true;
    } else if (ASKS(ENGINE, GLOBAL_INDEX, INT64)) {
        *(int64_t *)arrayOfElements = d->engine - engines;
    } else if (ASKS(ENGINE, NUMERICAL_NOTE, NUMERICAL_NOTE)) {
        *elementCount = 0;
        for (int note = 0; note < CUDNN_NUMERICAL_NOTE_TYPE_COUNT; note++) {
            if (d->engine->notes >> note & 1 && *elementCount < requestedElementCount) {
                ((int *)arrayOfElements)[(*elementCount)++] = note;
            }
        }
    } else {
        REQUIRE(ASKS(EXECUTION_PLAN, WORKSPACE_SIZE, INT64));
        *(int64_t *)arrayOfElements = workspace_of(d);
    }
    return CUDNN_STATUS_SUCCESS;
}

/* Running */

/* A number that is passed by value is read at once. */
static void bind(struct program *p, const struct descriptor *pack, int device) {
    const struct attribute *identifiers = required(pack, CUDNN_ATTR_VARIANT_PACK_UNIQUE_IDS);
    const struct attribute *addresses = required(pack, CUDNN_ATTR_VARIANT_PACK_DATA_POINTERS);
    REQUIRE(identifiers->count == addresses->count);
    int64_t bound = 0;
    for (struct value *value = p->values; value < p->values + p->value_count; value++) {
        for (int64_t i = 0; i < identifiers->count; i++) {
            if (((int64_t *)identifiers->values)[i] == value->identifier) {
                value->data = ((void **)addresses->values)[i];
                bound++;
            }
        }
        REQUIRE(value->is_virtual == !value->data);
        REQUIRE((uintptr_t)value->data % (uintptr_t)value->alignment == 0);
        bool is_held = emulator_holds(device, value->data, (size_t)value_bytes(value));
        REQUIRE(is_held == !(value->is_virtual || value->is_by_value));
        value->number = value->is_by_value ? *(float *)value->data : 0;
    }
    REQUIRE(bound == identifiers->count);
    p->workspace = VALUE(pack, VARIANT_PACK_WORKSPACE, void *);
    REQUIRE(p->workspace_bytes == 0 ||
            ((uintptr_t)p->workspace % 16 == 0 &&
             emulator_holds(device, p->workspace, (size_t)p->workspace_bytes)));
}

static void idle(void *data) {
    (void)data;
}

cudnnStatus_t cudnnBackendExecute(cudnnHandle_t handle, cudnnBackendDescriptor_t executionPlan,
                                  cudnnBackendDescriptor_t variantPack) {
    static atomic_uint executions;
    const struct descriptor *plan = executionPlan;
    const struct descriptor *pack = variantPack;
    REQUIRE(plan->type == CUDNN_BACKEND_EXECUTION_PLAN_DESCRIPTOR && plan->is_final);
    REQUIRE(pack->type == CUDNN_BACKEND_VARIANT_PACK_DESCRIPTOR && pack->is_final);
    REQUIRE(handle->device == emulator_device());
    REQUIRE(VALUE(plan, EXECUTION_PLAN_HANDLE, cudnnHandle_t)->device == handle->device);
    if (emulator_setting("HALFSTEP_EMULATOR_DNN", 0) == FAILING) {
        return CUDNN_STATUS_EXECUTION_FAILED;
    }
    REQUIRE(!atomic_exchange(&handle->is_busy, true));
    struct program p = *plan->graph->program;
    p.input_bits = plan->engine->input_bits;
    p.sum_bits = plan->engine->sum_bits;
    p.drift = plan->engine->notes & NOTE(NONDETERMINISTIC) ? ++executions % 2 * 0x1p-20 : 0;
    p.workspace_bytes = workspace_of(plan);
    bind(&p, pack, handle->device);
    cudaError_t error = emulator_queue(handle->stream, program_run, &p, sizeof p);
    for (int i = 1; i < plan->engine->launches && error == cudaSuccess; i++) {
        error = emulator_queue(handle->stream, idle, &p, 0);
    }
    handle->is_busy = false;
    return error == cudaSuccess ? CUDNN_STATUS_SUCCESS : CUDNN_STATUS_BAD_PARAM_STREAM_MISMATCH;
}

cudnnStatus_t cudnnCreate(cudnnHandle_t *handle) {
    *handle = zeros(sizeof **handle);
    (*handle)->device = emulator_device();
    return CUDNN_STATUS_SUCCESS;
}

cudnnStatus_t cudnnSetStream(cudnnHandle_t handle, cudaStream_t streamId) {
    REQUIRE(!handle->is_busy);
    handle->stream = streamId;
    return CUDNN_STATUS_SUCCESS;
}

const char *cudnnGetErrorString(cudnnStatus_t status) {
    return status == CUDNN_STATUS_EXECUTION_FAILED ? "CUDNN_STATUS_EXECUTION_FAILED"
                                                   : "CUDNN_STATUS_BAD_PARAM";
}

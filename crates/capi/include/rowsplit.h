/* rowsplit's C interface. Generated from crates/capi/src: do not edit. */

#ifndef ROWSPLIT_H
#define ROWSPLIT_H

#include <stdbool.h>
#include <stdint.h>

// The Arrow C Data Interface. Include your Arrow library's definition first, or use this one.
#ifndef ARROW_C_DATA_INTERFACE
#define ARROW_C_DATA_INTERFACE

#define ARROW_FLAG_DICTIONARY_ORDERED 1
#define ARROW_FLAG_NULLABLE 2
#define ARROW_FLAG_MAP_KEYS_SORTED 4

struct ArrowSchema {
  const char *format, *name, *metadata;
  int64_t flags, n_children;
  struct ArrowSchema **children, *dictionary;
  void (*release)(struct ArrowSchema *);
  void *private_data;
};

struct ArrowArray {
  int64_t length, null_count, offset, n_buffers, n_children;
  const void **buffers;
  struct ArrowArray **children, *dictionary;
  void (*release)(struct ArrowArray *);
  void *private_data;
};

#endif

// How a call ended. Unless `message` is NULL, a call sets `*message` to NULL on success, and
// otherwise to text for `rowsplit_string_free`. A call that fails writes no other output.
typedef enum {
  ROWSPLIT_STATUS_OK = 0,
  // A pointer is NULL, text is not UTF-8, or an Arrow structure is released or no batch.
  ROWSPLIT_STATUS_ARGUMENT = 1,
  // The condition does not compile.
  ROWSPLIT_STATUS_CONDITION = 2,
  // An option has a value that it cannot have.
  ROWSPLIT_STATUS_OPTIONS = 3,
  // The batch lacks a field, or has it in another logical type.
  ROWSPLIT_STATUS_SCHEMA = 4,
  // The condition threw on a row, and errors are not collected.
  ROWSPLIT_STATUS_ROW = 5,
  // Anything else, such as a system that forbids generated code.
  ROWSPLIT_STATUS_FAILED = 6,
} RowsplitStatus;

// A compiled condition. Threads can share it, and each call runs on its caller's thread.
typedef struct RowsplitFilter RowsplitFilter;

// An expression, compiled for each column that a predicate picks. Threads can share it.
typedef struct RowsplitProjection RowsplitProjection;

// Rows that rowsplit made. The caller releases the schema and the array.
typedef struct {
  struct ArrowSchema schema;
  struct ArrowArray array;
} RowsplitBatch;

#ifdef __cplusplus
extern "C" {
#endif // __cplusplus

// The same rows, with no other row's value left in the buffers of views and dictionaries, which
// the sides of a split share with its input. The call takes `array` over, even if it fails.
RowsplitStatus rowsplit_compact(const struct ArrowSchema *schema,
                                struct ArrowArray *array,
                                RowsplitBatch *compacted,
                                char **message);

// Compiles a condition for batches of `schema`, a struct, which stays the caller's.
// `options` is a JSON object, or NULL for the defaults.
RowsplitStatus rowsplit_filter_new(const char *condition,
                                   const struct ArrowSchema *schema,
                                   const char *options,
                                   RowsplitFilter **filter,
                                   char **message);

// Frees a filter and its code. NULL is ignored. Batches that it made stay valid.
void rowsplit_filter_free(RowsplitFilter *filter);

// A JSON object with `fields_used` and `warnings`, for `rowsplit_string_free`. NULL for NULL.
char *rowsplit_filter_describe(const RowsplitFilter *filter);

// Sets each row's bit in exactly one of three bitmaps, lowest bit first. Each bitmap is NULL, or
// has room for `(array->length + 7) / 8` bytes. The call takes `array` over, even if it fails.
RowsplitStatus rowsplit_filter_select(const RowsplitFilter *filter,
                                      const struct ArrowSchema *schema,
                                      struct ArrowArray *array,
                                      uint8_t *matched,
                                      uint8_t *unmatched,
                                      uint8_t *errors,
                                      char **message);

// Sends each row to the batch of its outcome. Pass NULL for a batch that you do not want.
// The call takes `array` over, even if it fails.
RowsplitStatus rowsplit_filter_split(const RowsplitFilter *filter,
                                     const struct ArrowSchema *schema,
                                     struct ArrowArray *array,
                                     RowsplitBatch *matched,
                                     RowsplitBatch *unmatched,
                                     RowsplitBatch *errors,
                                     char **message);

// Compiles a projection. `schema` and `options` are as for `rowsplit_filter_new`.
RowsplitStatus rowsplit_projection_new(const char *predicate,
                                       const char *expression,
                                       bool keep_matched,
                                       bool keep_remaining,
                                       const struct ArrowSchema *schema,
                                       const char *options,
                                       RowsplitProjection **projection,
                                       char **message);

// Frees a projection and its code. NULL is ignored. Batches that it made stay valid.
void rowsplit_projection_free(RowsplitProjection *projection);

// As `rowsplit_filter_describe`.
char *rowsplit_projection_describe(const RowsplitProjection *projection);

// Projects a batch. `errors`, which may be NULL, gets the input's rows that threw.
// The call takes `array` over, even if it fails.
RowsplitStatus rowsplit_projection_apply(const RowsplitProjection *projection,
                                         const struct ArrowSchema *schema,
                                         struct ArrowArray *array,
                                         RowsplitBatch *rows,
                                         RowsplitBatch *errors,
                                         char **message);

// Frees text that rowsplit returned. NULL is ignored.
void rowsplit_string_free(char *text);

#ifdef __cplusplus
}  // extern "C"
#endif  // __cplusplus

#endif  /* ROWSPLIT_H */

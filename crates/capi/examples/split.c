// Splits and projects a small batch. A real program gets its batches from an Arrow library.

#include <stdio.h>
#include <stdlib.h>

#include "rowsplit.h"

static void release_schema(struct ArrowSchema *schema) { schema->release = NULL; }
static void release_array(struct ArrowArray *array) { array->release = NULL; }

static struct ArrowSchema qty_field = {
    .format = "l", .name = "qty", .flags = ARROW_FLAG_NULLABLE, .release = release_schema};
static struct ArrowSchema schema = {.format = "+s",
                                    .n_children = 1,
                                    .children = (struct ArrowSchema *[]){&qty_field},
                                    .release = release_schema};

// One column, qty: 7, null, 2, 9.
static struct ArrowArray orders(void) {
  static const uint8_t validity[] = {0x0D};
  static const int64_t values[] = {7, 0, 2, 9};
  static const void *buffers[] = {validity, values}, *no_buffer[] = {NULL};
  static struct ArrowArray qty = {
      .length = 4, .null_count = 1, .n_buffers = 2, .buffers = buffers, .release = release_array};
  static struct ArrowArray *columns[] = {&qty};
  return (struct ArrowArray){.length = 4,
                             .n_buffers = 1,
                             .buffers = no_buffer,
                             .n_children = 1,
                             .children = columns,
                             .release = release_array};
}

static char *message;

static void check(RowsplitStatus status) {
  if (status != ROWSPLIT_STATUS_OK) {
    fprintf(stderr, "%s\n", message);
    exit(1);
  }
}

static void print_and_release(const char *name, RowsplitBatch *batch) {
  const struct ArrowArray *column = batch->array.children[0];
  const uint8_t *validity = column->buffers[0];
  printf("%s:", name);
  for (int64_t row = column->offset; row < column->offset + column->length; row++) {
    if (validity && !(validity[row / 8] >> row % 8 & 1)) {
      printf(" null");
    } else {
      printf(" %lld", (long long)((const int64_t *)column->buffers[1])[row]);
    }
  }
  printf("\n");
  batch->array.release(&batch->array);
  batch->schema.release(&batch->schema);
}

static void split(void) {
  const char *options = "{\"on_error\": \"collect\", \"variables\": {\"MIN\": \"5\"}}";
  RowsplitFilter *filter;
  check(rowsplit_filter_new("qty > ${MIN}", &schema, options, &filter, &message));

  struct ArrowArray array = orders();
  RowsplitBatch matched, unmatched, errors;
  check(rowsplit_filter_split(filter, &schema, &array, &matched, &unmatched, &errors, &message));
  print_and_release("matched", &matched);
  print_and_release("unmatched", &unmatched);
  print_and_release("errors", &errors);
  rowsplit_filter_free(filter);
}

static void select_rows(void) {
  RowsplitFilter *filter;
  check(rowsplit_filter_new("qty == null || qty < 5", &schema, NULL, &filter, &message));
  char *description = rowsplit_filter_describe(filter);
  puts(description);
  rowsplit_string_free(description);

  struct ArrowArray array = orders();
  uint8_t matched;
  check(rowsplit_filter_select(filter, &schema, &array, &matched, NULL, NULL, &message));
  printf("bitmap: 0x%02X\n", matched);
  rowsplit_filter_free(filter);
}

static void project(void) {
  RowsplitProjection *projection;
  check(rowsplit_projection_new("allColumns()", "column * 10", false, true, &schema, NULL,
                                &projection, &message));

  // Without "on_error": "collect", the null fails the call.
  struct ArrowArray array = orders();
  RowsplitBatch rows;
  if (rowsplit_projection_apply(projection, &schema, &array, &rows, NULL, &message) ==
      ROWSPLIT_STATUS_ROW) {
    puts(message);
    rowsplit_string_free(message);
  }

  array = orders();
  array.offset = array.length = 2;
  check(rowsplit_projection_apply(projection, &schema, &array, &rows, NULL, &message));
  print_and_release("projected", &rows);
  rowsplit_projection_free(projection);
}

int main(void) {
  split();
  select_rows();
  project();
  return 0;
}

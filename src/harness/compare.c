#include "harness/compare.h"

#include "core/base/base.h"

#include <stdlib.h>
#include <string.h>

static bool is_ignored(const Part *rules, int x, int y)
{
    for (size_t i = 0; i < rules->ignored.count; i++) {
        Rectangle area = rules->ignored.items[i];
        if (x >= area.x && x < area.x + area.width && y >= area.y && y < area.y + area.height)
            return true;
    }
    return false;
}

static int distance(const uint8_t *a, const uint8_t *b)
{
    int largest = 0;
    for (int i = 0; i < PICTURE_PIXEL_BYTES; i++)
        largest = MAX(largest, abs(a[i] - b[i]));
    return largest;
}

// Pixels come in reading order, so the box never grows upwards.
static void add_pixel(PixelDifference *difference, int x, int y, int distance)
{
    difference->first_x = difference->count ? difference->first_x : x;
    Rectangle box = difference->count++ ? difference->box : (Rectangle){x, y, 1, 1};
    int left = MIN(box.x, x), right = MAX(box.x + box.width, x + 1);
    difference->box = (Rectangle){left, box.y, right - left, y + 1 - box.y};
    difference->largest = MAX(difference->largest, distance);
}

PixelDifference compare_pictures(const Picture *expected, const Picture *actual, const Part *rules)
{
    PixelDifference difference = {0};
    if (memcmp(expected->rgb, actual->rgb, picture_size(actual)) == 0)
        return difference;
    for (int y = 0; y < actual->height; y++) {
        for (int x = 0; x < actual->width; x++) {
            int apart = distance(picture_pixel(expected, x, y), picture_pixel(actual, x, y));
            if (apart > rules->tolerance && !is_ignored(rules, x, y))
                add_pixel(&difference, x, y, apart);
        }
    }
    return difference;
}

void draw_difference(Picture *difference, const Picture *expected, const Picture *actual,
                     const Part *rules)
{
    picture_resize(difference, actual->width, actual->height);
    for (int y = 0; y < actual->height; y++) {
        for (int x = 0; x < actual->width; x++) {
            const uint8_t *golden = picture_pixel(expected, x, y);
            uint8_t *pixel = picture_pixel(difference, x, y);
            memset(pixel, (golden[0] + golden[1] + golden[2]) / 9, PICTURE_PIXEL_BYTES);
            if (is_ignored(rules, x, y))
                pixel[2] += 96;
            else if (distance(golden, picture_pixel(actual, x, y)) > rules->tolerance)
                memcpy(pixel, (uint8_t[]){255, 0, 0}, PICTURE_PIXEL_BYTES);
        }
    }
}

SoundDifference compare_samples(const int16_t *expected, const int16_t *actual, size_t count,
                                int64_t tolerance)
{
    SoundDifference difference = {0};
    for (size_t i = 0; i < count; i++) {
        int apart = abs(expected[i] - actual[i]);
        if (apart > tolerance && difference.count++ == 0)
            difference.first = i;
        difference.largest = MAX(difference.largest, apart);
    }
    return difference;
}

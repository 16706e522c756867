import pytest

from tcogui.catalog.accelerators import accelerators
from tcogui.catalog.sizes import is_valid_size, nearest_sizes


@pytest.mark.parametrize(
    ("chip", "chips", "nearest"),
    [
        ("h100_sxm", 100, [96, 104]),
        ("h100_sxm", 3, [8]),
        ("gb200", 100, [72, 144]),
        ("trainium2", 24, [16, 32]),
        ("tpu_v6e", 100, [64, 128]),
        ("tpu_v6e", 192, [128, 256]),
        ("tpu_v6e", 300, [256, 512]),
        ("tpu_v7", 48, [32, 64]),
        ("tpu_v7", 100, [64, 128]),
        ("tpu_v7", 192, [192]),  # 4 x 4 x 12
        ("tpu_v7", 67 * 64, [66 * 64, 68 * 64]),  # a side of 268 is too long
        ("tpu_v5p", 6144, [6144]),
        ("tpu_v5p", 8192, [8192]),  # two slices of 4,096
        ("tpu_v4", 4100, [4096, 2 * 33 * 64]),
        ("unheard_of", 37, [37]),
        ("tpu_v7", 0, [0]),
    ],
)
def test_nearest_sizes(chip, chips, nearest):
    assert nearest_sizes(chip, chips) == nearest
    assert is_valid_size(chip, chips) == (nearest == [chips])


@pytest.mark.parametrize("node", [1, 4, 8])
def test_the_nearest_sizes_are_valid_and_none_lies_between(node):
    for chip in accelerators():
        for chips in (1, 5, 70, 257, 700, 4097, 6200, 9300, 999_999_999):
            nearest = nearest_sizes(chip, chips, node)
            span = range(min(chips, nearest[0]), nearest[-1] + 1)
            assert [n for n in span if n % node == 0 and is_valid_size(chip, n)] == nearest

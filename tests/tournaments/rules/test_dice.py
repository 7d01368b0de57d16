from tournaments.rules.dice import Dice


def test_the_dice_give_the_published_splitmix64_sequence():
    dice = Dice(0)
    assert [dice.below(1 << 64) for _ in range(3)] == [0xE220A8397B1DCDAF, 0x6E789E6AA1B965F4, 0x06C45D188009454F]

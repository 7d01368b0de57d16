import pytest
from django.template import engines


def render(source, **context):
    return engines["django"].from_string(source).render(context)


@pytest.mark.parametrize(
    ("sentence", "html"),
    [
        ("Sue 40, Bob 35", "Sue 40, Bob 35"),
        ("נועה כהן 40, علي 35", "<bdi>נועה כהן</bdi> 40, <bdi>علي</bdi> 35"),
        ("נועה, علي", "<bdi>נועה</bdi>, <bdi>علي</bdi>"),
        ("נועה's NOSE", "<bdi>נועה</bdi>&#x27;s NOSE"),
        ("ג'ורג' 40", "<bdi>ג&#x27;ורג&#x27;</bdi> 40"),
        ("<b>נועה</b>", "&lt;b&gt;<bdi>נועה</bdi>&lt;/b&gt;"),
    ],
)
def test_each_right_to_left_name_is_isolated_and_the_rest_stays_text(sentence, html):
    assert render("{{ sentence|isolated }}", sentence=sentence) == html


def test_joined_names_are_escaped_once():
    assert render('{{ names|join:", "|isolated }}', names=["O'Hara", "נועה"]) == "O&#x27;Hara, <bdi>נועה</bdi>"

"""Three short, model-written papers."""

import pypdfium2 as pdfium
import pytest

import postdoc_lib
from postdoc_lib.embed import encoder_for
from postdoc_lib.read.body.sentences import sentence_bounds
from postdoc_lib.read.language import detect_language
from postdoc_lib.write.sentences.shorten import shorten
from postdoc_lib.write.sentences.standalone import fault_of

PAPERS = {
    "de": """# Weniger Sensoren für bessere Lärmkarten
## Einleitung
Lärmkarten für große Städte erfordern bisher sehr viele teure Messgeräte.
Die Wahl der Standorte ist für die Gemeinden ein schwieriges Problem.
In dieser Arbeit wird ein gieriges Verfahren für die Wahl der Standorte vorgestellt.
## Methode
Das Verfahren setzt jeden Sensor an den Ort mit der größten Unsicherheit.
Ein Gaußprozess schätzt den Pegel zwischen den Sensoren aus den Messungen.
## Ergebnisse
Das gierige Verfahren verringert den Fehler der Karte um 31 % gegenüber dem Zufall.
Mit zwölf Sensoren ist die Karte bereits besser als mit dreißig zufällig verteilten.
## Fazit
Eine gezielte Wahl der Standorte spart den Städten mehr als die Hälfte der Geräte.
In Zukunft sollen auch mobile Sensoren auf Bussen in die Planung eingehen.
""",
    "es": """# Menos sensores para mejores mapas de ruido
## Introducción
Los mapas de ruido de las grandes ciudades requieren muchos equipos costosos.
La elección de los sitios de medición es un problema difícil para los municipios.
En este trabajo se propone un método voraz para elegir los sitios de los sensores.
## Metodología
El método coloca cada sensor en el lugar con la mayor incertidumbre del mapa.
Un proceso gaussiano estima el nivel de ruido entre los sensores a partir de las mediciones.
## Resultados
El método voraz reduce el error del mapa en un 31 % frente a la elección al azar.
Con doce sensores el mapa ya es mejor que con treinta sensores repartidos al azar.
## Conclusiones
Una buena elección de los sitios ahorra a las ciudades más de la mitad de los equipos.
En el futuro se incluirán también sensores móviles en los autobuses de la ciudad.
""",
    "zh": """# 用更少的传感器绘制噪声地图
## 引言
绘制大城市的噪声地图需要大量昂贵的测量设备。测量地点的选择对于城市管理部门来说是一个困难的问题。
本文提出了一种用于选择传感器位置的贪心方法。
## 方法
贪心方法把每个传感器放在地图上不确定性最大的位置。高斯过程根据测量值估计传感器之间的噪声水平。
## 实验结果
实验结果表明贪心方法的地图误差比随机选择降低了31%。十二个传感器得到的地图已经优于三十个随机放置的传感器。
## 结论
合理选择测量地点可以为城市节省一半以上的设备。今后我们将把公交车上的移动传感器纳入规划。
""",
}


@pytest.mark.parametrize(
    ("language", "heading"),
    [("de", "Fazit"), ("es", "Conclusiones"), ("zh", "结论")],
)
def test_a_poster_and_a_talk_in_the_papers_language(save, tmp_path, language, heading):
    path = save("paper.md", PAPERS[language])
    made = postdoc_lib.make_poster(path, tmp_path / "out")
    assert (made.poster.language, made.notes) == (language, ())
    assert heading in [panel.heading for panel in made.poster.panels]
    printed = "".join(pdfium.PdfDocument(made.pdf)[0].get_textpage().get_text_range().split())
    bullets = [one.text for panel in made.poster.panels for one in panel.bullets]
    assert len(bullets) >= 5
    assert all("".join(text.split()) in printed for text in [*bullets, made.poster.title])
    talk = postdoc_lib.make_slides(path, tmp_path / "out")
    assert not talk.notes
    assert not {"Outline", "Conclusions"} & {slide.title for slide in talk.talk.slides}


def test_translations_lie_closer_than_other_sentences():
    german, chinese, other = encoder_for("de")(
        ["Die Katze schläft.", "猫在睡觉。", "Los precios suben."]
    )
    assert german @ chinese > 0.7 > 0.3 > german @ other


@pytest.mark.parametrize(
    ("language", "text", "count"),
    [
        ("de", "Das gilt z. B. am 3. Mai, vgl. Abb. 2. Die Karte ist gut.", 2),
        ("es", "Véase la pág. 3 del Dr. Ruiz. ¿Es así? Sí lo es.", 3),
        ("zh", "误差为0.5。方法很好！真的吗？", 3),
    ],
)
def test_sentences_end_where_the_language_ends_them(language, text, count):
    assert len(sentence_bounds(text, language)) == count
    assert detect_language([PAPERS[language]]) == language


@pytest.mark.parametrize(
    ("language", "text", "short"),
    [
        ("de", "Der Baum [Gut84] ist außerdem klein (siehe Abb. 2).", "Der Baum ist klein."),
        ("es", "Sin embargo, el error baja (Rao y Molina 2015).", "El error baja."),
        ("zh", "然而，已有的方法不准确[3]。", "已有的方法不准确。"),
    ],
)
def test_shortening_only_deletes(language, text, short):
    assert shorten(text, language) == short


@pytest.mark.parametrize(
    ("language", "text", "fault"),
    [
        ("de", "Dies führt bei allen großen Städten zu einer besseren Karte.", "refers back"),
        (
            "es",
            "La Tabla 2 resume el error de todos los mapas de la ciudad.",
            "points into the paper",
        ),
        ("zh", "这说明贪心方法在所有的城市里都更加准确。", "refers back"),
        ("fr", "La méthode réduit de moitié le nombre de capteurs dans la ville.", None),
    ],
)
def test_what_cannot_stand_alone(language, text, fault):
    assert fault_of(text, language) == fault

from support.browsers import Browser
from support.store import contents


def test_mistakes_are_merged_exported_and_erased_with_their_player(serve, either_database):
    client = serve(either_database)
    phone, laptop = Browser(client), Browser(client)
    laptop.make_a_mistake()
    laptop.link(phone.code())
    (mistake,) = phone.mistakes()
    assert phone.get(f"/api/mistakes/{mistake['key']}").json()["answers"] == ["7S"]
    (exported,) = phone.get("/api/player/export").json()["mistakes"]
    assert exported["puzzle"]["moves"] == ["9S", "KH", "8S"]
    assert mistake["key"] in str(contents(either_database))
    phone.request("DELETE", "/api/player")
    assert mistake["key"] not in str(contents(either_database))

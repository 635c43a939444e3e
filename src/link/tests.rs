use super::Link;

fn link(text: &str) -> Link {
    Link::parse(text).unwrap()
}

#[test]
fn a_link_reads_the_same_however_it_arrives() {
    let clean = link("n=20&policy=1/(s+1)");
    for text in [
        "#n=20&policy=1/(s+1)",
        "  https://example.org/flipwise/?from=chat#v=2&n=20&policy=1/%28s+1%29\n",
        "example.org/flipwise/#N = 20 & Policy = 1/(s+1)&",
        "example.org/?from=chat#n=20&policy=1/(s+1)",
        "n=20&amp;policy=1%2F(s%2B1)",
        "https://example.org/#n%3D20%26policy%3D1%2F%2528s%2B1%2529",
        "https://example.org/%23n%3D20%26policy%3D1%2F(s%2B1)",
    ] {
        assert_eq!(link(text), clean, "{text}");
    }
    assert_eq!(clean.to_string(), "v=2&n=20&policy=1/%28s+1%29");
}

//! The words and marks of DOT.

use crate::formats::{Input, excerpt, utf8};
use crate::{Error, Result, limits};

#[derive(Clone, Debug, PartialEq)]
pub(super) enum Token {
    /// A word, a number, a quoted string or an HTML string. Only names need be UTF-8.
    Text(Vec<u8>),
    Keyword(Keyword),
    /// `--` or `->`.
    Edge,
    Mark(u8),
    End,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Keyword {
    Strict,
    Graph,
    Digraph,
    Subgraph,
    Node,
    Edge,
}

impl Keyword {
    fn of(word: &[u8]) -> Option<Self> {
        const ALL: [(&str, Keyword); 6] = [
            ("strict", Keyword::Strict),
            ("graph", Keyword::Graph),
            ("digraph", Keyword::Digraph),
            ("subgraph", Keyword::Subgraph),
            ("node", Keyword::Node),
            ("edge", Keyword::Edge),
        ];
        ALL.iter().find(|(name, _)| word.eq_ignore_ascii_case(name.as_bytes())).map(|pair| pair.1)
    }
}

pub(super) struct Tokens<'a> {
    input: &'a mut Input,
    ahead: Option<Token>,
    /// The line on which the latest token starts.
    pub line: u64,
    /// Whether any edge was an arrow.
    pub arrows: bool,
}

impl<'a> Tokens<'a> {
    pub fn new(input: &'a mut Input) -> Self {
        Self { line: input.number() + 1, input, ahead: None, arrows: false }
    }

    pub fn next(&mut self) -> Result<Token> {
        self.ahead.take().map_or_else(|| self.scan(), Ok)
    }

    pub fn put_back(&mut self, token: Token) {
        self.ahead = Some(token);
    }

    /// Takes the next token if it is this one.
    pub fn take(&mut self, wanted: &Token) -> Result<bool> {
        let token = self.next()?;
        self.ahead = (token != *wanted).then_some(token);
        Ok(self.ahead.is_none())
    }

    /// Takes the next token if it is text, with any more that `+` joins to it.
    pub fn text(&mut self) -> Result<Option<Vec<u8>>> {
        let mut text = match self.next()? {
            Token::Text(text) => text,
            other => {
                self.put_back(other);
                return Ok(None);
            }
        };
        while self.take(&Token::Mark(b'+'))? {
            match self.next()? {
                Token::Text(more) => text.extend(more),
                other => return Err(unexpected(&other, "a string after +")),
            }
        }
        Ok(Some(text))
    }

    pub fn name(&mut self) -> Result<Option<String>> {
        self.text()?.map(|text| utf8(&text).map(str::to_owned)).transpose()
    }

    /// Takes text that must come next.
    pub fn expect_text(&mut self, what: &str) -> Result<Vec<u8>> {
        match self.text()? {
            Some(text) => Ok(text),
            None => Err(unexpected(&self.next()?, what)),
        }
    }

    fn scan(&mut self) -> Result<Token> {
        loop {
            if self.input.skip_space()?.is_none() {
                return Ok(Token::End);
            }
            self.line = self.input.number() + 1;
            match self.byte("the graph")? {
                b'#' | b'`' => self.input.advance().map(drop)?,
                b'/' if self.skip(b'/')? => self.input.advance().map(drop)?,
                b'/' if self.skip(b'*')? => {
                    while !(self.byte("a comment")? == b'*' && self.skip(b'/')?) {}
                }
                b'-' if self.skip(b'-')? => return Ok(Token::Edge),
                b'-' if self.skip(b'>')? => {
                    self.arrows = true;
                    return Ok(Token::Edge);
                }
                b'"' => return self.quoted().map(Token::Text),
                b'<' => return self.html().map(Token::Text),
                first if first == b'-' || in_word(first) => return self.word(first),
                mark => return Ok(Token::Mark(mark)),
            }
        }
    }

    fn byte(&mut self, within: &str) -> Result<u8> {
        let byte =
            self.input.byte()?.ok_or_else(|| Error::input(format!("{within} is never closed")))?;
        self.input.consume(1);
        Ok(byte)
    }

    fn skip(&mut self, wanted: u8) -> Result<bool> {
        let found = self.input.byte()? == Some(wanted);
        self.input.consume(found.into());
        Ok(found)
    }

    fn word(&mut self, first: u8) -> Result<Token> {
        let mut word = vec![first];
        // Unlike Graphviz, we take a `#` inside a name as part of it, as in our other formats.
        while let Some(byte) = self.input.byte()?.filter(|&byte| in_word(byte) || byte == b'#') {
            push(&mut word, byte)?;
            self.input.consume(1);
        }
        let is_number =
            word[1..].iter().all(|&b| b.is_ascii_digit() || b == b'.') && word.len() > 1;
        if first == b'-' && !is_number {
            return Err(Error::input(format!(
                "a name with a hyphen, before {}, needs quotes",
                excerpt(&word[1..])
            )));
        }
        Ok(Keyword::of(&word).map_or(Token::Text(word), Token::Keyword))
    }

    /// Only the backslash before a quote or a line break goes, as in Graphviz.
    fn quoted(&mut self) -> Result<Vec<u8>> {
        let mut text = Vec::new();
        loop {
            match self.byte("a quote")? {
                b'"' => return Ok(text),
                b'\\' if self.skip(b'"')? => push(&mut text, b'"')?,
                b'\\' if self.skip(b'\\')? => text.extend(b"\\\\"),
                b'\\' if self.skip(b'\r')? | self.skip(b'\n')? => {}
                byte => push(&mut text, byte)?,
            }
        }
    }

    fn html(&mut self) -> Result<Vec<u8>> {
        let (mut text, mut depth) = (Vec::new(), 1);
        loop {
            let byte = self.byte("an HTML string")?;
            depth += i64::from(byte == b'<') - i64::from(byte == b'>');
            if depth == 0 {
                return Ok(text);
            }
            push(&mut text, byte)?;
        }
    }
}

fn in_word(byte: u8) -> bool {
    byte.is_ascii_alphanumeric() || matches!(byte, b'_' | b'.' | 0x80..)
}

fn push(text: &mut Vec<u8>, byte: u8) -> Result<()> {
    text.push(byte);
    limits::check(text.len() as u128, limits::LINE, "bytes in a name").map(drop)
}

pub(super) fn unexpected(token: &Token, wanted: &str) -> Error {
    let found = match token {
        Token::Text(text) => excerpt(text),
        Token::Keyword(keyword) => format!("the keyword {keyword:?}").to_lowercase(),
        Token::Edge => "an edge".into(),
        Token::Mark(mark) => excerpt([*mark]),
        Token::End => "the end of the file".into(),
    };
    Error::input(format!("DOT needs {wanted} here, not {found}"))
}

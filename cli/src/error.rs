/// Whatever ends a call or a command without a result. Its exit code is 2.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// Malformed input or usage, in words that say where and why.
    #[error("{0}")]
    Input(String),
    #[error(transparent)]
    Tree(#[from] entailer_adapters::Error),
    #[error(transparent)]
    Session(#[from] entailer_session::Error),
    #[error("cannot start threads: {0}")]
    Threads(#[from] rayon::ThreadPoolBuildError),
    #[error("cannot write {0}: {1}")]
    Write(String, std::io::Error),
}

impl From<entailer_translator::Error> for Error {
    fn from(error: entailer_translator::Error) -> Self {
        match error {
            entailer_translator::Error::Tree(it) => it.into(),
            entailer_translator::Error::Groups(it) => Self::Session(it.into()),
        }
    }
}
